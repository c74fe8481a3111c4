// Finds the compiler in a build's command, behind its shells and launchers.
#pragma once

#include "checker/frontend/command/CompileJob.h"
#include "checker/frontend/command/ShellWords.h"

namespace cuptr::frontend {

/// A job for each compilation of File in Command, which starts in Directory.
/// There is at least one, with Doubts if the compiler cannot be found. Its
/// Flags lack the input.
std::vector<CompileJob> jobsOfCommand(llvm::ArrayRef<ShellWord> Command,
                                      llvm::StringRef Directory,
                                      llvm::StringRef File);

} // namespace cuptr::frontend
