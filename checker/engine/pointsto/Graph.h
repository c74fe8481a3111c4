// An inclusion-based solver. A node stands for a pointer, and a place for
// memory that can hold one. All elements of an array are one place.
#pragma once

#include "checker/engine/pointsto/PlaceSet.h"
#include "checker/engine/pointsto/Pointees.h"
#include "checker/engine/pointsto/Pool.h"
#include "checker/engine/program/Program.h"

#include "llvm/ADT/SparseBitVector.h"
#include <functional>

namespace cuptr::engine::pointsto {

using NodeId = uint32_t;

constexpr NodeId NoNode = ~0U;

/// What an edge carries.
enum class Flow : uint8_t {
  Same,    ///< `q = p`
  Offset,  ///< `q = p + i`
  Field,   ///< `q = &p->f`: the kind of memory, but not the places.
  Sites,   ///< The known sites alone.
  Contents ///< The places, but not the kind of memory.
};

class Graph {
public:
  /// All memory that the analysis knows nothing of. Its field `f` is also the
  /// field `f` of every object of a large class.
  static constexpr PlaceId Outside = 0;

  struct Node {
    /// The allocations and variables that it points into.
    PlaceSet Sites;
    /// Where a load or a store through it goes.
    PlaceSet Places;
    /// Set if it may point into memory of unknown kind.
    const Loss *Why = nullptr;
    bool Interior = false, MayBeNull = false;
    /// It may come from a pointer that nothing was seen to set.
    bool MayBeUnset = false;
  };

  /// Asked why code that was not read may write a member of any object, if so.
  using OpenMembers = std::function<const Loss *(const Member &)>;
  Graph(OpenMembers WhyOpen, unsigned OwnersPerMember);

  NodeId newNode();
  /// An allocation or a variable: both a site and a place.
  PlaceId newSite(const Pointees &Description, const Entity *Global = nullptr);
  /// The field of an object. Only small classes tell their objects apart.
  PlaceId fieldOf(PlaceId Object, const Member &Field);
  /// Equal losses are one object, so clones share their unknown pointers.
  const Loss *keep(const Loss &Why);

  // Nodes that point somewhere from the start.
  NodeId addressOf(PlaceId Site);
  /// A new allocation. CUDA's memory needs no site of its own for each clone,
  /// and memory for numbers no place either.
  NodeId allocate(const Pointees &Description, bool HoldsPointers);
  /// A variable or literal with no pointer in it, which all clones can share.
  NodeId plainData(const Pointees &Description);
  NodeId unknown(const Loss *Why);
  NodeId null();
  void addPlace(NodeId Pointer, PlaceId Target);

  // Constraints.
  void flow(NodeId From, NodeId To, Flow What = Flow::Same);
  NodeId field(NodeId Object, const Member &Field);
  NodeId load(NodeId Address);
  void store(NodeId Address, NodeId Value);
  /// Copies the objects that From points to, with their fields.
  void copy(NodeId To, NodeId From);
  /// Code that we do not follow writes what Address points to.
  void overwrite(NodeId Address, const Loss *Why);
  /// Such code reads it, and may keep the pointers that it finds.
  void disclose(NodeId Address, const Loss *Why);
  /// Such code has the pointer, and may do anything with it.
  void escape(NodeId Pointer, const Loss *Why);
  void escapePlace(PlaceId Target, const Loss *Why);
  /// The memory is registered with CUDA, or the program asks what kind it is.
  void registers(NodeId Pointer, const Loss *Why);
  /// Marks a pointer that has turned out to point nowhere, and all that it
  /// flows to.
  void markIfEmpty(NodeId Pointer);
  /// Visit sees each place, now and as the solution grows.
  void watch(NodeId Pointer, std::function<void(PlaceId)> Visit);

  /// Told of each function whose address escapes.
  std::function<void(const Entity &, const Loss *)> OnEscapedFunction;

  /// Propagates all that is pending. False if there was nothing.
  bool solve();
  bool isOverBudget() const;
  size_t size() const { return Nodes.size(); }

  /// Visits every edge along which a pointer's kind of memory flows.
  void forEachEdge(auto Visit) const {
    for (const uint32_t Index : llvm::seq(Edges.size()))
      if (const Edge &Next = Edges[Index]; Next.What != Flow::Contents)
        Visit(Next.From, Next.To);
  }
  /// Whether code that we do not follow is given the pointer.
  bool escapes(NodeId Pointer) const { return Nodes[Pointer].Escapes; }

  // The solution.
  const Node &operator[](NodeId Id) const { return Nodes[Id]; }
  const Pointees &site(PlaceId Id) const {
    return Descriptions[Places[Id].Description];
  }
  const Entity *globalAt(PlaceId Id) const { return Places[Id].Global; }
  /// Why a pageable site may be usable by kernels after all, if it may.
  const Loss *whyRegistered(PlaceId Site) const;

  /// What is stored in the members that objects have no place of their own for.
  llvm::DenseSet<NodeId> sharedMembers() const;
  /// Takes in all that is stored there. NoNode if nothing is.
  NodeId storedAt(PlaceId Id) const { return Places[Id].Stored; }
  /// What is written through Address, whatever else its places hold.
  NodeId writtenThrough(NodeId Address);

private:
  /// A constraint that applies to each place of a node.
  struct Use {
    enum Kind : uint8_t {
      Load,
      Store,
      Field,
      CopyFrom,
      CopyTo,
      Overwrite,
      Disclose,
      Watch
    };
    Kind What = Load;
    uint32_t Other = 0; ///< A node, a place or a watcher.
    const Member *Of = nullptr;
    const Loss *Why = nullptr;
    uint32_t Next = Chain::End;
  };
  struct Edge {
    NodeId From = NoNode, To = NoNode;
    Flow What = Flow::Same;
    uint32_t Next = Chain::End;
  };
  struct LinkedNode : Node {
    bool Queued = false, FullOfSites = false, FullOfPlaces = false;
    bool Escapes = false;
    PlaceSet Visited; ///< The places that the uses have seen.
    /// What has come since its edges were last served.
    PlaceSet NewSites;
    Chain Edges, Uses;
  };
  struct Place {
    const Entity *Global = nullptr;
    uint32_t Description =
        0; ///< The first, which is blank, unless it is a site.
    unsigned Depth = 0;
    NodeId Stored = NoNode, Loaded = NoNode;
    llvm::SmallVector<std::pair<const Member *, PlaceId>, 0> Fields;
    /// The places that this one is copied to.
    llvm::SmallVector<PlaceId, 0> Copies;
    const Loss *Overwritten = nullptr, *Disclosed = nullptr;
    /// A pointer that had too many sites to list may point to it.
    bool Unlisted = false;
  };

  void enqueue(NodeId Id);
  void propagate(const Node &Source, NodeId To, Flow What);
  bool addSites(LinkedNode &Target, const PlaceSet &Sites);
  bool addPlaces(LinkedNode &Target, const PlaceSet &Added);
  void addUse(NodeId Pointer, const Use &New);
  void apply(const Use &What, NodeId Pointer, PlaceId Target);
  PlaceId newPlace(unsigned Depth);
  /// Whether Object may have a place of its own for the member.
  bool hasRoomFor(PlaceId Object, const Member &Field);
  NodeId stored(PlaceId Id);
  NodeId loaded(PlaceId Id);
  void link(PlaceId From, PlaceId To);
  void overwritePlace(PlaceId Id, const Loss *Why);
  void disclosePlace(PlaceId Id, const Loss *Why);
  void passOverwrite(const Member &Field, PlaceId Id, const Loss *Why);
  void passDisclosure(const Member &Field, PlaceId Id, const Loss *Why);

  OpenMembers WhyOpen;
  Pool<LinkedNode> Nodes;
  Pool<Edge> Edges;
  Pool<Use> Uses;
  Pool<Place> Places;
  Pool<Pointees> Descriptions;
  Pool<Loss> Losses;
  llvm::DenseMap<std::tuple<const void *, const void *, uint64_t>, const Loss *>
      EqualLosses;
  std::deque<std::function<void(PlaceId)>> Watchers;
  llvm::DenseMap<std::pair<PlaceId, const Member *>, PlaceId> FieldPlaces;
  llvm::DenseSet<std::pair<PlaceId, PlaceId>> Links;
  llvm::DenseMap<std::tuple<const void *, ir::LocId, const void *>, PlaceId>
      SharedSites;
  std::deque<NodeId> Queue;
  /// Places that found no room in a pointer, and have yet to escape.
  llvm::SparseBitVector<> Overflow;
  std::vector<std::pair<NodeId, const Loss *>> Registered;
  llvm::DenseMap<PlaceId, const Loss *> RegisteredSites;
  /// Set if an unknown pointer is registered, or one that users supply.
  const Loss *RegisteredUnknown = nullptr, *RegisteredFromUser = nullptr;
  llvm::DenseMap<const Loss *, NodeId> Unknowns;
  llvm::DenseMap<std::pair<llvm::StringRef, uint32_t>, NodeId> PlainData;
  /// By member: the places of the objects that have their own.
  llvm::DenseMap<const Member *, llvm::SmallVector<PlaceId, 0>> Keyed;
  unsigned OwnersPerMember;
  NodeId Null = NoNode;
  uint64_t Work = 0;
};

} // namespace cuptr::engine::pointsto
