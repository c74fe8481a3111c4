// The headers that cuptr carries in its executable.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cuptr::frontend {

struct EmbeddedHeader {
  llvm::StringLiteral Name; ///< Under `builtin/` or `dialect/`.
  llvm::StringLiteral Text;
};

llvm::ArrayRef<EmbeddedHeader> embeddedHeaders();

/// The folder, on no disk, in which a parse finds them.
inline constexpr llvm::StringLiteral VirtualRoot = "/cuptr-virtual";

} // namespace cuptr::frontend
