// Gives clangd commands with which it can read an nvcc project.
#pragma once

#include "clang/Tooling/CompilationDatabase.h"

namespace cuptr::tools {

/// Rewrites a command for nvcc or for CUDA code, and leaves others alone.
void translateCommand(clang::tooling::CompileCommand &Command,
                      llvm::StringRef File);

/// Inferring, which owns Listed, adapts one entry's command to a file that has
/// none. It takes nvcc's options for Clang's, so the result does that instead
/// where CUDA is concerned.
std::unique_ptr<clang::tooling::CompilationDatabase> lendCudaCommands(
    const clang::tooling::CompilationDatabase &Listed,
    std::unique_ptr<clang::tooling::CompilationDatabase> Inferring);

} // namespace cuptr::tools
