#pragma once

#include "checker/ir/Module.h"

namespace cuptr::ir {

/// Whether every index is in range, every instruction has the operands that
/// its kind needs, and every block ends in a terminator.
bool isWellFormed(const Module &M);

} // namespace cuptr::ir
