// Byte offsets within a region.
#pragma once

#include "checker/engine/state/Memory.h"

namespace cuptr::engine {

constexpr int64_t LargestOffset = int64_t{1} << 48;

inline int64_t advance(int64_t Offset, int64_t Bytes) {
  return Bytes == ToEnd ? Range::Max : Range::saturate(Wide{Offset} + Bytes);
}

inline std::optional<int64_t> constantOffset(const Target &T) {
  const std::optional<int64_t> Offset = T.Offset->exactValue();
  return Offset && std::abs(*Offset / 2) < LargestOffset ? Offset
                                                         : std::nullopt;
}

} // namespace cuptr::engine
