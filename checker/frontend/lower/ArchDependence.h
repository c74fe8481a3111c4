// Tells from one side's syntax tree which code may mean something else on the
// other side.
#pragma once

#include "checker/frontend/lower/LocationSet.h"
#include "checker/frontend/lower/Lower.h"

#include "llvm/ADT/DenseMap.h"

namespace clang {
class Decl;
} // namespace clang

namespace cuptr::frontend {

class ArchDependence {
public:
  ArchDependence(const clang::SourceManager &Sources, const ParseFacts &Facts);

  /// Whether D's text depends on `__CUDA_ARCH__`, or that of a constant, type
  /// or default that it names.
  bool affects(const clang::Decl &D);

private:
  class References;

  bool liesInBranch(clang::SourceLocation Loc) const;

  const clang::SourceManager &Sources;
  LocationSet Places;
  std::vector<clang::SourceRange> Branches;
  llvm::DenseMap<const clang::Decl *, bool> Known;
};

} // namespace cuptr::frontend
