// The engine's knowledge in words, for debugging and for tests.
#pragma once

#include "checker/engine/state/Memory.h"

namespace cuptr::engine {

/// "file.cu:12"
std::string toString(SourceRef Where);
/// "unknown-call 'load' at file.cu:12"
std::string toString(const Loss &Why);
/// "device 'cudaMalloc' at file.cu:9 +16, released | null"
std::string toString(const Pointer &Address);

/// The calls that lead to At, and what the running function's locals hold.
std::string dumpState(Memory &Mem, const State &S, Site At,
                      llvm::ArrayRef<ir::LocalVariable> Locals);

} // namespace cuptr::engine
