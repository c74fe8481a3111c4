// Holds the rules' repairs against the declarations around them.
#pragma once

#include "checker/ir/Module.h"
#include "checker/report/Finding.h"

#include "llvm/ADT/ArrayRef.h"

namespace cuptr::scan {

/// Drops each repair that might not compile, or might not be what was meant.
/// One that unquotes a name gets that name as its `To`.
void dropDoubtfulRepairs(llvm::MutableArrayRef<Finding> Findings,
                         llvm::ArrayRef<const ir::Module *> Modules);

} // namespace cuptr::scan
