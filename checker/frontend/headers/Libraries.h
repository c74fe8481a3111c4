// Tells libraries' include folders from the project's, whichever flag names
// them.
#pragma once

#include "checker/frontend/command/CompileFlags.h"
#include "checker/ir/Module.h"

namespace cuptr::frontend {

/// Libraries that have models, such as PyTorch, become system folders that can
/// be precompiled. Those of the job's Python environment are added if the file
/// includes them. Sought gets the paths that the choice rests on.
void adoptModelledLibraries(const CompileJob &Job, CompileFlags &Flags,
                            std::vector<std::string> *Sought = nullptr);

/// A library of kernels has no model, so its templates must be read as the
/// project's are. This turns its `-isystem` into `-I`.
void openKernelLibraries(const CompileJob &Job, CompileFlags &Flags);

/// Marks the code from such libraries. It then runs only where the project
/// calls it, and what goes wrong in it is reported at that call.
void markKernelLibraries(const CompileFlags &Flags, ir::Module &Module);

} // namespace cuptr::frontend
