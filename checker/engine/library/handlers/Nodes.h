// Lists, deques, maps and sets are all one thing: a ring of nodes, of which one
// stands for the end. An iterator holds the address of a node.
#pragma once

#include "checker/engine/library/handlers/Handlers.h"

namespace cuptr::engine::handlers {

class Nodes {
public:
  explicit Nodes(LibraryCall &C) : C(C) {}

  /// A node's words. Its element comes after them.
  enum Link : uint8_t { Next, Previous };
  static constexpr int64_t HeaderBytes = 16;

  /// The node that a container ends with, or that an iterator is at.
  const Value *heldBy(const Value *Object) { return follow(Object, Next); }
  const Value *follow(const Value *Node, Link Way);
  const Value *elementOf(const Value *Node) {
    return C.Make.offset(Node, HeaderBytes);
  }
  /// Whether this is certainly one node that the path has made.
  bool isKnown(const Value *Node);
  const Value *advance(const Value *Node, const Value *Steps,
                       bool Backwards = false);
  /// Stands for any node of the ring, whose contents become unknown.
  const Value *anyOf(const Value *Node);
  void link(const Value *First, const Value *Second);
  /// Yields an iterator.
  void yield(const Value *Node);

private:
  LibraryCall &C;
};

} // namespace cuptr::engine::handlers
