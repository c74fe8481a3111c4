// Clang, the lowering and the engine all recurse as deep as the input nests.
#pragma once

#include "llvm/Support/thread.h"
#include <optional>

namespace cuptr {

/// Starts Work on a thread whose stack has room for that.
template <typename Callable> llvm::thread onDeepStack(Callable &&Work) {
  const std::optional<unsigned> StackBytes = 256 << 20;
  return llvm::thread(StackBytes, std::forward<Callable>(Work));
}

} // namespace cuptr
