// What the shards of one scan must agree in, wherever each was made.
#pragma once

#include "checker/scan/stages/Parsing.h"

namespace cuptr::scan {

struct ShardOrigin {
  /// Digests of the whole plan, in which no path of the machine has a part.
  std::string Files, Flags, Settings;
  /// "CUDA 13.0"
  std::string Toolkit;
  /// Each of the project's sources, headers and other included files, by its
  /// path from the top, whichever shard reads it. Sorted.
  std::vector<FileDigest> Contents;

  /// CudaPath is a result of frontend::findToolkit.
  static ShardOrigin of(const Plan &P, llvm::StringRef CudaPath);

  /// What sets this apart from Other, in words, or nothing.
  std::string differenceFrom(const ShardOrigin &Other) const;
};

} // namespace cuptr::scan
