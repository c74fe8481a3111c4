// Decides whether one parse of a file can serve both sides.
#pragma once

#include "checker/frontend/headers/Lead.h"
#include "checker/frontend/parse/Attempt.h"

namespace cuptr::frontend {

/// See HostView.h. Invocation has the unit's layers and flags.
bool sidesLookAlikeToHost(const clang::CompilerInvocation &Invocation,
                          llvm::ArrayRef<Lead> Leads, const UnitContext &Unit,
                          llvm::IntrusiveRefCntPtr<SourceFileSystem> Files);

} // namespace cuptr::frontend
