// Which findings a scan would have met, had they been there.
#pragma once

#include "checker/report/Report.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace cuptr::report {

/// Paths start at the report's root, as they do in a baseline.
class Reach {
public:
  explicit Reach(const Report &R);

  /// The other files that it takes to meet F: those of its trace, and the unit
  /// through which a header was read.
  std::vector<std::string> needsOf(const Finding &F) const;
  /// Whether each of Paths was read in full with Rule on, or has been deleted.
  bool covers(llvm::ArrayRef<std::string> Paths, llvm::StringRef Rule) const;
  /// Whether all of the project was read in full.
  bool isComplete() const { return IsComplete; }

private:
  std::string nameOf(llvm::StringRef Path) const;
  bool isDeleted(llvm::StringRef Name) const;

  std::string Root;
  /// For each unit and header, the units that read it.
  llvm::StringMap<std::vector<const FileOutcome *>> Readers;
  bool IsComplete;
  /// `cuptr merge` may run where the sources are not.
  bool SeesSources;
};

} // namespace cuptr::report
