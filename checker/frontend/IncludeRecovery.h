// Carries on after an `#include` that Clang cannot resolve.
#pragma once

#include "checker/frontend/Parse.h"

#include <memory>

namespace clang {
class PPCallbacks;
class Preprocessor;
} // namespace clang

namespace cuptr::frontend {

class HeaderFinder;
class SourceFileSystem;

/// Enters the header that Finder guesses. If there is none, the directive is
/// skipped and the header is added to Missing.
std::unique_ptr<clang::PPCallbacks>
createIncludeRecovery(clang::Preprocessor &PP, HeaderFinder &Finder,
                      const SourceFileSystem &Files,
                      std::vector<Problem> &Missing);

} // namespace cuptr::frontend
