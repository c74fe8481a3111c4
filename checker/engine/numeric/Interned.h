// A set in which equal nodes are one object. Looking up is the engine's hottest
// path, so the hash is a cheap one, and lies in the table: no other node is
// read on the way.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

namespace cuptr::engine {

inline uint64_t mixed(uint64_t Hash, uint64_t Word) {
  Hash = (Hash ^ Word) * 0x9E3779B97F4A7C15;
  return Hash ^ (Hash >> 32);
}

/// Holds the nodes of a run, of which there are many.
using NodeArena = llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 32 << 10>;

/// Node has a method sameAs.
template <typename Node> class Interned {
public:
  /// Null if there is none like Wanted.
  const Node *find(const Node &Wanted, unsigned Hash) const {
    const auto Found = Slots.find({&Wanted, Hash});
    return Found == Slots.end() ? nullptr : Found->Kept;
  }
  const Node *add(const Node *New, unsigned Hash) {
    return Slots.insert({New, Hash}).first->Kept;
  }

private:
  struct Slot {
    const Node *Kept;
    unsigned Hash;
  };
  struct SlotInfo {
    static Slot getEmptyKey() { return {nullptr, 0}; }
    static Slot getTombstoneKey() { return {nullptr, 1}; }
    static unsigned getHashValue(Slot Key) { return Key.Hash; }
    static bool isEqual(Slot A, Slot B) {
      return A.Hash == B.Hash &&
             (A.Kept == B.Kept ||
              (A.Kept && B.Kept && A.Kept->sameAs(*B.Kept)));
    }
  };

  llvm::DenseSet<Slot, SlotInfo> Slots;
};

} // namespace cuptr::engine
