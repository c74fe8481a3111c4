// Constant folding, so that the clone of `resize(n, Memory::Device)` does not
// take the branch that allocates managed memory.
#pragma once

#include "checker/engine/program/Program.h"

#include "llvm/ADT/BitVector.h"

namespace cuptr::engine::pointsto {

using Constant = std::optional<int64_t>;

struct Folding {
  Folding(const ir::Function &Code, const Unit &In,
          llvm::ArrayRef<Constant> Arguments);

  llvm::SmallVector<Constant, 32> Registers;
  llvm::BitVector ReachableBlocks;
};

} // namespace cuptr::engine::pointsto
