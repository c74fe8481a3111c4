// A change to the working tree, and the findings that it may have caused.
#pragma once

#include "checker/report/Report.h"
#include "checker/report/Sources.h"
#include "checker/report/filters/Patch.h"

#include "llvm/ADT/StringSet.h"

namespace cuptr::report {

class ChangedLines {
public:
  void add(const Patch &Files);
  /// A file, or a folder, that is new throughout.
  void addWhole(llvm::StringRef Path) { Whole.insert(Path.rtrim('/')); }
  /// A folder that could not be compared. It counts as new, and the summary
  /// gives Remark.
  void addUncompared(llvm::StringRef Folder, std::string Remark) {
    addWhole(Folder);
    Remarks.push_back(std::move(Remark));
  }

  /// Whether the change adds, edits, renames or deletes Path.
  bool touches(llvm::StringRef Path) const;
  bool removesFileNamed(llvm::StringRef Name) const {
    return RemovedNames.contains(Name);
  }

  /// Removes from R each finding whose trace has no changed line, unless it may
  /// depend on a line that was removed.
  void hideUntouched(Report &R, Sources &Files) const;

private:
  class InText;

  bool isWhole(llvm::StringRef Path) const;

  /// By real path.
  llvm::StringMap<std::vector<Hunk>> Hunks;
  llvm::StringSet<> Whole, RemovedNames;
  std::vector<std::string> Remarks;
};

} // namespace cuptr::report
