// Where a text has CUDA code, includes and definitions, in any branch but those
// under `#if 0`. Tokens are all that is looked at, so it works on skipped code.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cuptr::frontend {

struct Landmark {
  enum Type : unsigned char {
    Kernel,    ///< A kernel's definition, or a launch.
    OtherCuda, ///< A device function's definition, or a call to a CUDA library.
    Include,
    Define,
    Undefine,
  };
  Type Is;
  bool InMacro = false; ///< It stands in the body of a macro.
  size_t Offset = 0;
  llvm::StringRef Name; ///< Of the header or the macro.
};

/// In the order of the text, which a zero byte must follow.
std::vector<Landmark> findLandmarks(llvm::StringRef Text);

/// True of `cudaMalloc`, `cuInit` and `cublasSgemm`, not of `cut` or `current`.
bool isCudaFunction(llvm::StringRef Name);

} // namespace cuptr::frontend
