// Finds the members that tell what kind of memory a pointer beside them holds.
#pragma once

#include "checker/engine/pointsto/Graph.h"
#include "checker/engine/pointsto/TagFlow.h"

namespace cuptr::engine::pointsto {

class Builder;
struct Instance;

class Tags {
public:
  /// Whether such a member could be a tag.
  static bool mayBeTag(const Member &Field, TypeRef Type);

  /// The instruction At may put Value into the member at Address.
  void noteWrite(const Member &Field, const Instance &By, ir::Reg At,
                 ir::Reg Address, NodeId Value);
  void noteTagStore(const Member &Field, int64_t Offset, TypeRef Type,
                    const Instance &By);

  void noteTagLoad(const Member &Field, const Entity &By) {
    Readers[&Field].insert(&By);
  }

  /// Needs the solved graph.
  void conclude(Builder &Build);

private:
  struct Writes {
    /// Each instruction, and the member's address.
    llvm::SmallVector<std::pair<ir::Reg, ir::Reg>, 1> Where;
    llvm::SmallVector<NodeId, 1> Values;
  };
  using Writers = llvm::MapVector<const Instance *, Writes>;
  struct Candidate {
    Tag Described;
    llvm::SetVector<const Instance *> Stores;
  };

  /// Null unless the tag tells something.
  static std::optional<Variants> split(Builder &Build, const Member &Pointer,
                                       const Writers &Written,
                                       const Candidate &By);

  llvm::MapVector<const Member *, Writers> Pointers;
  llvm::DenseMap<const Member *, llvm::DenseSet<const Entity *>> Readers;
  llvm::StringMap<llvm::MapVector<const Member *, Candidate>> ByClass;
};

} // namespace cuptr::engine::pointsto
