// Storage for the millions of small records of a graph, without an allocation
// for each.
#pragma once

#include "llvm/Support/MemAlloc.h"
#include <cstdint>
#include <memory>
#include <sys/mman.h>
#include <vector>

namespace cuptr::engine::pointsto {

/// Its items never move.
template <typename T> class Pool {
public:
  Pool() = default;
  Pool(const Pool &) = delete;
  ~Pool() {
    for (uint32_t Index = 0; Index < Size; ++Index)
      std::destroy_at(&(*this)[Index]);
    for (T *Chunk : Chunks)
      llvm::deallocate_buffer(Chunk, ChunkBytes, HugePage);
  }

  /// Yields the index.
  uint32_t add(T Item) {
    if (Size % PerChunk == 0)
      grow();
    std::construct_at(&(*this)[Size], std::move(Item));
    return Size++;
  }
  uint32_t size() const { return Size; }
  T &operator[](uint32_t Index) const {
    return Chunks[Index / PerChunk][Index % PerChunk];
  }

private:
  static constexpr size_t PerChunk = 1 << 17, ChunkBytes = PerChunk * sizeof(T),
                          HugePage = 2 << 20;

  void grow() {
    Chunks.push_back(
        static_cast<T *>(llvm::allocate_buffer(ChunkBytes, HugePage)));
    // Page faults are much of a large graph's cost. A small one would waste
    // such pages.
    if (Chunks.size() > 1)
      ::madvise(Chunks.back(), ChunkBytes, MADV_HUGEPAGE);
  }

  std::vector<T *> Chunks;
  uint32_t Size = 0;
};

/// A list of some of a pool's items, which have a member Next to link them.
struct Chain {
  static constexpr uint32_t End = ~0U;
  uint32_t First = End, Last = End;

  template <typename T> void append(Pool<T> &Items, T Item) {
    const uint32_t Index = Items.add(std::move(Item));
    (First == End ? First : Items[Last].Next) = Index;
    Last = Index;
  }
};

} // namespace cuptr::engine::pointsto
