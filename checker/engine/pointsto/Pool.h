// Storage for the millions of small records of a graph, without an allocation
// for each.
#pragma once

#include "llvm/ADT/PagedVector.h"

namespace cuptr::engine::pointsto {

/// Its items never move.
template <typename T> class Pool {
public:
  /// Yields the index.
  uint32_t add(T Item) {
    const uint32_t Index = size();
    Items.resize(Index + 1);
    Items[Index] = std::move(Item);
    return Index;
  }
  uint32_t size() const { return Items.size(); }
  T &operator[](uint32_t Index) { return Items[Index]; }
  const T &operator[](uint32_t Index) const { return Items[Index]; }

private:
  llvm::PagedVector<T, 1024> Items;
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
