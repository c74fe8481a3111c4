// A set in which equal nodes are one object. Looking up is the engine's hottest
// path, so a node carries its hash, which is a cheap one.
#pragma once

#include "llvm/ADT/DenseSet.h"

namespace cuptr::engine {

inline uint64_t mixed(uint64_t Hash, uint64_t Word) {
  Hash = (Hash ^ Word) * 0x9E3779B97F4A7C15;
  return Hash ^ (Hash >> 32);
}

/// Node has a member Hash, and a method sameAs.
template <typename Node>
struct InternedInfo : llvm::DenseMapInfo<const Node *> {
  using Base = llvm::DenseMapInfo<const Node *>;
  using Base::isEqual;

  static unsigned getHashValue(const Node *Kept) { return Kept->Hash; }
  static unsigned getHashValue(const Node &Wanted) { return Wanted.Hash; }
  static bool isEqual(const Node &Wanted, const Node *Kept) {
    return Kept != Base::getEmptyKey() && Kept != Base::getTombstoneKey() &&
           Kept->Hash == Wanted.Hash && Kept->sameAs(Wanted);
  }
};

template <typename Node>
using Interned = llvm::DenseSet<const Node *, InternedInfo<Node>>;

} // namespace cuptr::engine
