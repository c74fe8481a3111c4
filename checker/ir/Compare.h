#pragma once

#include "checker/ir/Module.h"

namespace cuptr::ir {

/// Whether two functions of M do the same, though they may name its types,
/// strings and places by other entries.
bool haveSameCode(const Module &M, const Function &A, const Function &B);

} // namespace cuptr::ir
