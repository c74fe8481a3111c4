// Names the parts of a module by their content, so that an edit to a file
// changes the names of what it touches and of nothing else.
#pragma once

#include "checker/ir/Module.h"

namespace cuptr::ir {

/// Sets Symbol::Digest and Symbol::IdleCopy. The symbols that code names count
/// by their names alone.
void addDigests(Module &M);

uint64_t digestOfLoc(const Module &M, LocId Id);

} // namespace cuptr::ir
