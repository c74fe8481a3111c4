// A map from regions, as a trie that states share until they write. Copying a
// state is cheap, and merging two visits only what differs.
#pragma once

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/STLExtras.h"
#include <array>

namespace cuptr::engine {

/// Entry is a pointer, plain or counted. A null one is no entry.
template <typename Entry> class RegionMap {
public:
  auto find(unsigned Id) const { return lookup<Depth>(Root, Id); }
  /// The entry for Id, in nodes that no other map shares.
  Entry &entry(unsigned Id) { return own<Depth>(Root, Id); }

  /// Replaces each entry that differs from Other's by what Merge returns. With
  /// KeepLone, an entry that just one map has is taken as it is.
  using Merger = llvm::function_ref<Entry(const Entry &, const Entry &)>;
  void merge(const RegionMap &Other, Merger Merge, bool KeepLone = false) {
    merge<Depth>(Root, Other.Root, Merge, KeepLone);
  }

  void forEach(llvm::function_ref<void(const Entry &)> Visit) const {
    visit<Depth>(Root, Visit);
  }

private:
  static constexpr unsigned Bits = 3, Width = 1U << Bits, Depth = 7;

  template <unsigned Level> struct Branch;
  template <unsigned Level>
  using Link = std::conditional_t<Level == 0, Entry,
                                  llvm::IntrusiveRefCntPtr<Branch<Level>>>;
  template <unsigned Level>
  struct Branch : llvm::RefCountedBase<Branch<Level>> {
    std::array<Link<Level - 1>, Width> Children;
  };

  template <unsigned Level> static unsigned digit(unsigned Id) {
    return (Id >> (Bits * (Level - 1))) % Width;
  }
  template <unsigned Level>
  static const auto *lookup(const Link<Level> &Node, unsigned Id) {
    if constexpr (Level == 0)
      return Node ? &*Node : nullptr;
    else
      return Node ? lookup<Level - 1>(Node->Children[digit<Level>(Id)], Id)
                  : nullptr;
  }
  template <unsigned Level>
  static void visit(const Link<Level> &Node,
                    llvm::function_ref<void(const Entry &)> Visit) {
    if (!Node)
      return;
    if constexpr (Level == 0)
      Visit(Node);
    else
      for (const auto &Child : Node->Children)
        visit<Level - 1>(Child, Visit);
  }
  template <unsigned Level> static void unshare(Link<Level> &Node) {
    if (!Node || Node->UseCount() > 1)
      Node = Node ? new Branch<Level>(*Node) : new Branch<Level>();
  }
  template <unsigned Level> static Entry &own(Link<Level> &Node, unsigned Id) {
    if constexpr (Level == 0) {
      return Node;
    } else {
      unshare<Level>(Node);
      return own<Level - 1>(Node->Children[digit<Level>(Id)], Id);
    }
  }
  template <unsigned Level>
  static void merge(Link<Level> &Mine, const Link<Level> &Theirs, Merger Merge,
                    bool KeepLone) {
    if (KeepLone && !Mine)
      Mine = Theirs;
    if (Mine == Theirs || (KeepLone && !Theirs))
      return;
    if constexpr (Level == 0) {
      Mine = Merge(Mine, Theirs);
    } else {
      unshare<Level>(Mine);
      const Link<Level - 1> Absent{};
      for (unsigned Digit = 0; Digit < Width; ++Digit)
        merge<Level - 1>(Mine->Children[Digit],
                         Theirs ? Theirs->Children[Digit] : Absent, Merge,
                         KeepLone);
      if (llvm::none_of(Mine->Children,
                        [](const auto &Child) { return bool(Child); }))
        Mine = nullptr;
    }
  }

  Link<Depth> Root;

public:
  static constexpr unsigned Capacity = 1U << (Bits * Depth);
};

} // namespace cuptr::engine
