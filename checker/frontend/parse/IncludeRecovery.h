// Carries on after an `#include` that Clang cannot resolve.
#pragma once

#include "checker/finding/Problem.h"
#include "checker/frontend/headers/HeaderFinder.h"

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/MapVector.h"
#include <memory>

namespace clang {
class PPCallbacks;
class Preprocessor;
} // namespace clang

namespace cuptr::frontend {

class SourceFileSystem;
struct ParseError;

struct UnresolvedIncludes {
  std::vector<Problem> Missing;
  /// A header that was taken from elsewhere in the tree.
  struct Guess {
    std::string Name;
    HeaderFinder::Header Header;
    /// It stands in for a library, being included from outside as `<name>`.
    bool IsLibrary = false;
  };
  llvm::MapVector<clang::FileID, Guess> Guessed;

  /// Error's description, with any guess that may be the cause: a tree may hold
  /// another program's header of that name, or a copy of a library that was
  /// configured for another system.
  Problem explain(const ParseError &Error,
                  const clang::SourceManager &SM) const;
};

/// Enters the header that the build would make or that Finder guesses, or else
/// skips the directive.
std::unique_ptr<clang::PPCallbacks>
createIncludeRecovery(clang::Preprocessor &PP, const CompileJob &Job,
                      HeaderFinder &Finder, SourceFileSystem &Files,
                      UnresolvedIncludes &Log);

} // namespace cuptr::frontend
