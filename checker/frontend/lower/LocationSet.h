#pragma once

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/STLExtras.h"

namespace cuptr::frontend {

/// Places in files and in the expansions of macros.
class LocationSet {
public:
  LocationSet(const clang::SourceManager &Sources,
              llvm::ArrayRef<clang::SourceLocation> Locations)
      : Sources(Sources), Exact(Locations) {
    for (clang::SourceLocation Where : Locations)
      Sorted.push_back(Sources.getExpansionLoc(Where));
    llvm::sort(Sorted);
  }

  bool empty() const { return Sorted.empty(); }
  /// For a set of the starts and ends of ranges that do not overlap.
  bool encloses(clang::SourceLocation Where) const {
    return (llvm::upper_bound(Sorted, Where) - Sorted.begin()) % 2;
  }
  bool anyIn(clang::SourceRange Range) const {
    if (empty() || Range.isInvalid())
      return false;
    const clang::CharSourceRange Expanded = Sources.getExpansionRange(Range);
    auto Next = llvm::lower_bound(Sorted, Expanded.getBegin());
    if (Next == Sorted.end() || Expanded.getEnd() < *Next)
      return false;
    if (Range.getBegin().isFileID() || Range.getEnd().isFileID() ||
        Sources.getExpansionLoc(Range.getEnd()) != Expanded.getBegin())
      return true;
    // Within one expansion, the order of the tokens decides.
    return llvm::any_of(Exact, [&](clang::SourceLocation Where) {
      return Sources.getExpansionLoc(Where) == Expanded.getBegin() &&
             (Where.isFileID() ||
              Sources.isPointWithin(Where, Range.getBegin(), Range.getEnd()));
    });
  }

private:
  const clang::SourceManager &Sources;
  std::vector<clang::SourceLocation> Exact, Sorted;
};

} // namespace cuptr::frontend
