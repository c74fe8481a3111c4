// --baseline, --write-baseline and --diff, which keep old findings out of a
// report.
#pragma once

#include "checker/report/Baseline.h"
#include "checker/report/ChangedLines.h"

#include <optional>

namespace cuptr::tools {

/// Each is empty if it was not given.
struct FilterOptions {
  std::string Baseline, NewBaseline, Revision;
};

class Filters {
public:
  /// Reads all that the options name, so that a mistake shows before a scan.
  static llvm::Expected<Filters> create(const FilterOptions &Options,
                                        llvm::StringRef Root);

  /// Also writes the new baseline, if one was asked for.
  llvm::Error apply(report::Report &R, report::Sources &Files);

private:
  std::string NewBaseline;
  report::Baseline Known;
  std::optional<report::ChangedLines> Changed;
};

} // namespace cuptr::tools
