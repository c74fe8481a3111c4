// The contents of all regions, as a trie that states share until they write.
// Copying a state is cheap, and merging two visits only what differs.
#pragma once

#include "checker/engine/state/Contents.h"

namespace cuptr::engine {

class Heap {
public:
  const Contents *find(unsigned Id) const {
    const Branch<Depth> *Top = Root.get();
    return lookup<Depth>(Top, Id);
  }
  /// The entry for Id, in nodes that no other heap shares.
  ContentsPtr &entry(unsigned Id) { return own<Depth>(Root, Id); }

  /// Replaces each entry that differs from Other's by what Merge returns.
  using Merger =
      llvm::function_ref<ContentsPtr(const ContentsPtr &, const ContentsPtr &)>;
  void merge(const Heap &Other, Merger Merge) {
    merge<Depth>(Root, Other.Root, Merge);
  }

private:
  static constexpr unsigned Bits = 3, Width = 1U << Bits, Depth = 7;

  template <unsigned Level> struct Branch;
  template <unsigned Level>
  using Link = std::conditional_t<Level == 0, ContentsPtr,
                                  llvm::IntrusiveRefCntPtr<Branch<Level>>>;
  template <unsigned Level>
  struct Branch : llvm::RefCountedBase<Branch<Level>> {
    std::array<Link<Level - 1>, Width> Children;
  };

  template <unsigned Level> static unsigned digit(unsigned Id) {
    return (Id >> (Bits * (Level - 1))) % Width;
  }
  template <unsigned Level>
  static const Contents *lookup(const auto *Node, unsigned Id) {
    if constexpr (Level == 0)
      return Node;
    else
      return Node
                 ? lookup<Level - 1>(Node->Children[digit<Level>(Id)].get(), Id)
                 : nullptr;
  }
  template <unsigned Level> static void unshare(Link<Level> &Node) {
    if (!Node || Node->UseCount() > 1)
      Node = Node ? new Branch<Level>(*Node) : new Branch<Level>();
  }
  template <unsigned Level>
  static ContentsPtr &own(Link<Level> &Node, unsigned Id) {
    if constexpr (Level == 0) {
      return Node;
    } else {
      unshare<Level>(Node);
      return own<Level - 1>(Node->Children[digit<Level>(Id)], Id);
    }
  }
  template <unsigned Level>
  static void merge(Link<Level> &Mine, const Link<Level> &Theirs,
                    Merger Merge) {
    if (Mine == Theirs)
      return;
    if constexpr (Level == 0) {
      Mine = Merge(Mine, Theirs);
    } else {
      unshare<Level>(Mine);
      const Link<Level - 1> Absent;
      for (unsigned Digit = 0; Digit < Width; ++Digit)
        merge<Level - 1>(Mine->Children[Digit],
                         Theirs ? Theirs->Children[Digit] : Absent, Merge);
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
