// Holds the rules' repairs against the declarations around them.
#pragma once

#include "checker/engine/models/Models.h"
#include "checker/finding/Finding.h"
#include "checker/ir/Module.h"

#include "llvm/ADT/ArrayRef.h"

namespace cuptr::report {

/// Drops each repair that might not compile, or might not be what was meant.
/// The others get their `Call`, and one that unquotes a name gets it as `To`.
void dropDoubtfulRepairs(llvm::MutableArrayRef<Finding> Findings,
                         llvm::ArrayRef<const ir::Module *> Modules,
                         const engine::Models &Apis);

} // namespace cuptr::report
