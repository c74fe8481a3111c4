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

/// Whether Size bytes at an offset like Offsets can overlap [Begin, End).
inline bool mayOverlap(Congruence Offsets, int64_t Size, int64_t Begin,
                       int64_t End) {
  if (Offsets.Modulus == 0)
    return Offsets.Residue < End && Offsets.Residue + Size > Begin;
  if (Begin == Range::Min || End == Range::Max)
    return true;
  const Wide First = Wide{Begin} - Size + 1;
  return First + floorMod(Offsets.Residue - First, Offsets.Modulus) < End;
}

} // namespace cuptr::engine
