// The findings that a project has decided to live with for now.
#pragma once

#include "checker/report/Report.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cuptr::report {

class Baseline {
public:
  struct Entry {
    std::string File, Function, Rule, Fingerprint;
    /// These decide a match.
    std::string Parameters, Statement;
    /// The other files that a scan must read to meet the finding.
    std::vector<std::string> Needs;
    /// It stands for the later findings of its mistake too. That is so in a
    /// baseline that does not say "lists-repeats".
    bool CoversRepeats = false;

    auto operator<=>(const Entry &) const = default;
  };

  static llvm::Expected<Baseline> parse(llvm::StringRef Text);

  /// Takes R's findings in place of its own, but keeps the entries that R could
  /// not have met.
  void update(const Report &R);
  size_t size() const { return Entries.size(); }
  /// One sorted line a finding and no line numbers, so that the file changes
  /// only where the findings do.
  void write(llvm::raw_ostream &OS) const;

  /// Removes the known findings from R, and remarks on entries that are gone.
  void hideKnown(Report &R) const;

private:
  /// For each of R's findings, the entry that stands for it, or null.
  std::vector<const Entry *> match(const Report &R) const;

  std::vector<Entry> Entries;
};

} // namespace cuptr::report
