// --baseline, --write-baseline and --diff, which keep old findings out of a
// report.
#pragma once

#include "checker/report/filters/Baseline.h"
#include "checker/report/filters/ChangedLines.h"

#include <optional>

namespace cuptr::report {

/// Each is empty if it was not given.
struct FilterOptions {
  std::string Baseline, NewBaseline, Revision;
};

class Filters {
public:
  /// Reads all that the options name, so that a mistake shows before a scan.
  static llvm::Expected<Filters> create(const FilterOptions &Options,
                                        llvm::StringRef Root);

  /// Whether the change that `--diff` names edits Path. True without `--diff`.
  bool changeTouches(llvm::StringRef Path) const {
    return !Changed || Changed->touches(Path);
  }
  /// Whether that change deletes or renames a file whose path ends in FileName.
  bool changeRemovesFileNamed(llvm::StringRef FileName) const {
    return Changed && Changed->removesFileNamed(FileName);
  }

  /// Also writes the new baseline, if one was asked for.
  llvm::Error apply(Report &R, Sources &Files);

private:
  std::string NewBaseline;
  Baseline Known;
  std::optional<ChangedLines> Changed;
};

} // namespace cuptr::report
