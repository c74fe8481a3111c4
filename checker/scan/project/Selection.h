// Picks out the files of a tree that have to do with CUDA.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cuptr::scan {

struct FoundSource {
  std::string Path;
  /// Another file has an `#include` for it.
  bool IsIncluded = false;
  /// Its text defines `main`, in some conditional branch.
  bool MayBeProgram = false;
  /// The files that it has an `#include` for, directly or not.
  std::vector<std::string> Parts;
};

/// The CUDA sources among Files, and the C and C++ sources that use CUDA or
/// exchange calls with those that do, and the headers with CUDA code. Files is
/// sorted, and so is the result.
std::vector<FoundSource> selectSources(llvm::ArrayRef<std::string> Files);

} // namespace cuptr::scan
