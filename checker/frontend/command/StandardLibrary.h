// Finds the C and C++ standard libraries' headers. Nothing is ever run.
#pragma once

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cuptr::frontend {

/// The options that lead Clang to the headers of the GCC that the build would
/// use, or else of any that has them. None if Flags choose a library.
std::vector<std::string> standardLibraryOptions(const CompileFlags &Flags,
                                                llvm::StringRef CudaPath);

/// What to install, if Dirs lack headers without which no file can be read.
std::optional<Problem> missingStandardHeaders(llvm::ArrayRef<std::string> Dirs,
                                              Language Lang);

} // namespace cuptr::frontend
