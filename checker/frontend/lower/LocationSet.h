#pragma once

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/STLExtras.h"

namespace cuptr::frontend {

/// Places in files, with macro expansions standing at their use.
class LocationSet {
public:
  LocationSet(const clang::SourceManager &Sources,
              llvm::ArrayRef<clang::SourceLocation> Locations)
      : Sources(Sources) {
    for (clang::SourceLocation Where : Locations)
      Sorted.push_back(Sources.getExpansionLoc(Where));
    llvm::sort(Sorted);
  }

  bool empty() const { return Sorted.empty(); }
  bool anyIn(clang::SourceRange Range) const {
    if (empty() || Range.isInvalid())
      return false;
    const clang::CharSourceRange Expanded = Sources.getExpansionRange(Range);
    auto Next = llvm::lower_bound(Sorted, Expanded.getBegin());
    return Next != Sorted.end() && *Next <= Expanded.getEnd();
  }

private:
  const clang::SourceManager &Sources;
  std::vector<clang::SourceLocation> Sorted;
};

} // namespace cuptr::frontend
