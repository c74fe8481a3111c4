// Each file that includes a header has its own copy of the static functions
// there. Where it does not use them, one analysis serves for all the copies.
#pragma once

#include "checker/ir/Module.h"

namespace cuptr::ir {

/// Sets Symbol::IdleCopy from the digests.
void markIdleCopies(Module &M);

} // namespace cuptr::ir
