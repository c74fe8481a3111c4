// Tells whether the host's and the device's text of a file differ in anything
// that the host's code could notice. If not, one parse serves both sides.
#pragma once

#include "checker/frontend/lower/Lower.h"

#include "llvm/ADT/StringMap.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuptr::frontend {

struct ViewDigests {
  uint64_t Whole = 0;
  /// By the source path of each of the project's headers, when it first ends.
  llvm::StringMap<uint64_t> UpToEndOf;
};

/// Preprocesses the main file, and digests the project's tokens except for the
/// definitions of kernels and of functions that are `__device__` alone and not
/// `constexpr`.
ViewDigests digestHostView(clang::Preprocessor &PP);

/// Preprocesses the main file, and tells whether all the text that Facts comes
/// to list as dependent on the side lies in the bodies of such definitions.
bool differsOnlyInDeviceCode(clang::Preprocessor &PP, const ParseFacts &Facts);

} // namespace cuptr::frontend
