// The lines that a change added or rewrote.
#pragma once

#include "checker/report/Report.h"
#include "checker/report/Sources.h"

#include "llvm/ADT/StringSet.h"
#include <limits>

namespace cuptr::report {

class ChangedLines {
public:
  /// Diff is git's, without context, with paths that start at Root under the
  /// prefix `b/`, and with added lines marked by something other than `+`.
  void addDiff(llvm::StringRef Diff, llvm::StringRef Root);
  void addWholeFile(llvm::StringRef Path) {
    Ranges[Path].push_back({1, std::numeric_limits<unsigned>::max()});
  }

  bool touches(llvm::StringRef Path) const { return Ranges.contains(Path); }
  bool removesFileNamed(llvm::StringRef Name) const {
    return RemovedNames.contains(Name);
  }

  /// Removes from R the findings whose traces touch none of these lines.
  void hideUntouched(Report &R, Sources &Files) const;

private:
  struct Range {
    unsigned First, Last;
  };

  bool touch(const Location &Where, Sources &Files) const;

  llvm::StringMap<std::vector<Range>> Ranges;
  llvm::StringSet<> RemovedNames;
};

} // namespace cuptr::report
