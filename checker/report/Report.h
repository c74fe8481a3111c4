// What a scan hands to the output formats.
#pragma once

#include "checker/finding/Coverage.h"
#include "checker/finding/Finding.h"
#include "checker/finding/Problem.h"
#include "checker/report/Skipped.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include <set>
#include <string>
#include <vector>

namespace cuptr::report {

struct ReportedFinding : Finding {
  std::string Fingerprint;
  /// `WarningsAsErrors` names its rule.
  bool IsError = false;
  /// What `cuptr confirm` concluded and saw. Empty if it did not run.
  std::string Verdict, Evidence;
  /// Like the fingerprint, but blind to comments and to the order of findings.
  std::string StatementHash;
  /// The same for Finding::Inside, or empty.
  std::string InsideHash;

  /// " (confirmed: ...)" to end a message with, or nothing.
  std::string verdictInWords() const {
    return Verdict.empty() ? "" : " (" + Verdict + ": " + Evidence + ")";
  }
};

/// Why a partial file does not fail the scan.
enum class Excuse : uint8_t { None, Allowed, OutsideDiff };

struct FileOutcome {
  std::string Path;
  FileStatus Status = FileStatus::Full;
  std::vector<Problem> Problems;
  /// The rules that are on for it.
  std::vector<std::string> Rules;
  /// The other files that gave it code, and whose findings its settings show.
  std::vector<std::string> Headers;
  Excuse Excused = Excuse::None;

  /// Records P, and lowers the status to AtBest if it is better than that.
  void addProblem(FileStatus AtBest, const Problem &P);
  /// The leading causes on one line. Empty for a file that is full.
  std::string reason() const;
  bool isUnacceptedPartial() const {
    return Status == FileStatus::Partial && Excused == Excuse::None;
  }
};

struct Report {
  std::vector<ReportedFinding> Findings; ///< Sorted by place.
  std::vector<FileOutcome> Files;        ///< Sorted by path.
  std::vector<std::string> Remarks;
  std::vector<SkippedFile> Skipped; ///< Sorted by path.
  /// The findings that were hidden, by cause. Like those that are shown, they
  /// count once for each mistake.
  unsigned Suppressed = 0, InBaseline = 0, OutsideDiff = 0;
  unsigned BehindHeaderFilter = 0, InExcludedFiles = 0;
  /// The top of the project. Formats for other programs give paths from here.
  std::string Root;
  /// No path narrower than Root was named, and no file was excluded.
  bool IsWholeProject = false;
  /// The digest() of the bytes that were analysed, by real path. It is empty
  /// for a file that changed while the scan read it.
  llvm::StringMap<std::string> Digests;
  /// A result of mergeKernelPointers().
  std::vector<KernelPointer> KernelPointers;
  /// `--coverage` asks for each of them that is unknown.
  bool ListsCoverage = false;
  /// `--verbose` and `--strict`, which change what the summary says.
  bool IsVerbose = false, IsStrict = false;
  /// False where no verdict is given, as when a bundle is written.
  bool FailsOnPartial = true;
  /// The one command that bears on the most partial files, if there is one.
  struct Mend {
    std::string Command;
    size_t Files = 0;
  } BestMend;
  /// The mistakes that hide() has counted.
  std::set<uint64_t> HiddenMistakes;

  /// Removes the findings that IsHidden picks, asking once for each, in order.
  /// Returns their number, less the repeats of a mistake already hidden.
  unsigned hide(llvm::function_ref<bool(const ReportedFinding &)> IsHidden);
  size_t count(FileStatus Status) const;
  bool hasUnacceptedPartial() const;
  /// "2 more suppressed, 5 more in the baseline", or nothing.
  std::string hiddenCounts() const;
};

const char *statusName(FileStatus Status);

} // namespace cuptr::report
