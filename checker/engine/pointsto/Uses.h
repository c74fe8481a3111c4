// What becomes of pointers: the points-to graph, read backwards from the places
// that use them.
#pragma once

#include "checker/engine/pointsto/Graph.h"

namespace cuptr::engine::pointsto {

class Uses {
public:
  explicit Uses(const Graph &Flows) : Flows(Flows) {}

  void note(NodeId Pointer, Need What, SourceRef Where);

  /// Value is stored at Address, or assigned to the variable Holder.
  void noteStore(NodeId Address, NodeId Value) {
    Stores.emplace_back(Address, Value);
  }
  void noteAssignment(NodeId Holder, NodeId Value) {
    Assignments.emplace_back(Holder, Value);
  }

  // These need the solved graph.
  void conclude();
  /// Of the pointer itself, and of all that it flows to.
  Destiny destinyOf(NodeId Pointer) const;
  /// Where the pointers that a library's users supply are mixed with those from
  /// this device allocation: whether nearly all uses need device memory.
  bool isUsedAsDeviceMemory(PlaceId Site) const;

private:
  struct Use {
    NodeId Pointer;
    Need What;
    SourceRef Where;
  };
  struct Reached {
    Need Needs = Need::None;
    /// By side: one of the accesses, as an index into All.
    std::array<uint32_t, 2> Example{};
  };
  /// How many of the pointer's sites that side can reach.
  unsigned sitesOpenTo(Side By, NodeId Pointer) const;
  void markReplaced(NodeId Holder, NodeId Value);
  void spread();
  void tally();

  const Graph &Flows;
  std::vector<Use> All;
  std::vector<Need> Noted;
  std::vector<std::pair<NodeId, NodeId>> Stores, Assignments;
  std::vector<Reached> ByNode;
  /// By site: the uses that device memory suits, and those that it does not.
  llvm::DenseMap<PlaceId, std::pair<unsigned, unsigned>> Votes;
};

} // namespace cuptr::engine::pointsto
