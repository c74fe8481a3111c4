// The parts of the Clang command that reads a translation unit.
#pragma once

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/StringRef.h"

namespace cuptr::frontend {

/// The part that gives library headers their meaning. It names no file of the
/// project. HeaderRoot is where the embedded headers lie.
std::vector<std::string> libraryCommand(const CompileFlags &Flags,
                                        llvm::StringRef CudaPath,
                                        llvm::StringRef HeaderRoot);

/// The include folders of Flags, less the chosen toolkit's. Those of another
/// toolkit come last, so that two versions are not mixed.
std::vector<IncludeDir> projectIncludeDirs(const CompileFlags &Flags,
                                           llvm::StringRef CudaPath);

/// The folder whose `include` holds Clang's own headers.
std::string resourceDir();

} // namespace cuptr::frontend
