// Carries on after an `#include` that Clang cannot resolve.
#pragma once

#include "checker/frontend/Parse.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace clang {
class PPCallbacks;
class Preprocessor;
} // namespace clang

namespace cuptr::frontend {

class HeaderFinder;
class SourceFileSystem;
struct ParseError;

struct UnresolvedIncludes {
  std::vector<Problem> Missing;
  /// The files that were guessed. Those that stand in for a library, being
  /// included from outside as `<name>`, have that name.
  llvm::DenseMap<clang::FileID, std::string> Guessed;

  /// Error's description, or a better one if a guess is the likely cause: a
  /// tree may hold a copy of a library that was configured for another system.
  Problem explain(const ParseError &Error,
                  const clang::SourceManager &SM) const;
};

/// Enters the header that Finder guesses, or else skips the directive.
std::unique_ptr<clang::PPCallbacks>
createIncludeRecovery(clang::Preprocessor &PP, HeaderFinder &Finder,
                      SourceFileSystem &Files, UnresolvedIncludes &Log);

} // namespace cuptr::frontend
