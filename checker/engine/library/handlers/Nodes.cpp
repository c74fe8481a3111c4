#include "checker/engine/library/handlers/Nodes.h"

#include "checker/engine/base/Budgets.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine::handlers {

const Value *Nodes::follow(const Value *Node, Link Way) {
  ++C.Ongoing.Work.Steps;
  const Value *Found = loadWord(C, C.S, Node, Way);
  // Links are never null, but those of a ring that was not seen may seem so.
  bool IsAbsent = Found->isOpaque();
  Found->forEachRegion([&](const Region &R) { IsAbsent |= R.isAbsent(); });
  return IsAbsent ? anyOf(Found) : Found;
}

bool Nodes::isKnown(const Value *Node) {
  const Region *R = C.Make.regionOf(Node);
  return R && R->Kind == Region::Allocated && !R->StandIn;
}

const Value *Nodes::anyOf(const Value *Node) {
  const Loss *Why = C.unmodelled();
  C.Make.lose(Node, Why);
  return C.Make.unknown(Scalar::pointer(), /*Uniform=*/false, Why);
}

const Value *Nodes::advance(const Value *Node, const Value *Steps,
                            bool Backwards) {
  const std::optional<int64_t> Count = Steps->exactValue();
  if (!Count || *Count > budget::ContainerNodes ||
      *Count < -int64_t{budget::ContainerNodes})
    return anyOf(Node);
  for (int64_t Left = std::abs(*Count); Left > 0; --Left)
    Node = follow(Node, (*Count < 0) != Backwards ? Previous : Next);
  // A loop over nodes that are known is worth unrolling.
  C.Ongoing.Loops.Effects += isKnown(Node);
  return Node;
}

void Nodes::link(const Value *First, const Value *Second) {
  C.Mem.store(C.S, First, Second, Scalar::pointer());
  C.Mem.store(C.S, C.Make.offset(Second, int64_t{8} * Previous), First,
              Scalar::pointer());
}

void Nodes::yield(const Value *Node) {
  C.Result = Values::opaque();
  if (C.Details.ResultAddress)
    storeWords(C, C.Details.ResultAddress, Node);
}

void nodeIterator(LibraryCall &C) {
  StringRef Method = C.method();
  C.claimArguments();
  Nodes Ring(C);
  const Actual &Self = C.Arguments[0];
  const Actual &Last = C.Arguments.back();
  const bool HasCount = Last.Type.is(TypeKind::Int);
  const Value *One = C.Make.constant(1);
  if (!Method.consume_front("operator")) {
    // A constructor, from nothing or from another iterator.
    return storeWords(C, Self.Held,
                      C.Arguments.size() == 2 && Last.Type.referent().isObject()
                          ? Ring.heldBy(Last.Held)
                          : C.Make.unknown(Scalar::pointer()));
  }
  if (Self.Type.is(TypeKind::Int))
    return Ring.yield(Ring.advance(Ring.heldBy(Last.Held), Self.Held));
  const Value *Node = Ring.heldBy(Self.Held);
  const bool Backwards = Method.starts_with("-");
  if (Method == "*" || Method == "->") {
    // Whatever lost the node, its flags are now those of a library's element.
    if (const Region *R = C.Make.regionOf(Node);
        R && R->Kind == Region::Symbolic)
      R->Address->Why = C.unmodelled();
    C.Result = Ring.elementOf(Node);
  } else if (Method == "[]") {
    C.Result = Ring.elementOf(Ring.advance(Node, Last.Held));
  } else if (Method == "==" || Method == "!=") {
    const Guard Same = C.Make.test(
        Node, Ring.heldBy(Last.Held), [&](const Poly *A, const Poly *B) {
          if (A != B && Ring.isKnown(C.Make.of(A)) &&
              Ring.isKnown(C.Make.of(B)))
            return Never;
          return C.Make.Logic.isZero(C.Make.Math.subtract(A, B));
        });
    C.Result =
        C.Make.boolean(Method == "==" ? Same : C.Make.Logic.negate(Same));
  } else if (Method == "=") {
    storeWords(C, C.Result = Self.Held, Ring.heldBy(Last.Held));
  } else if (is_contained({"++", "--", "+=", "-="}, Method)) {
    storeWords(
        C, Self.Held,
        Ring.advance(Node, Method.ends_with("=") ? Last.Held : One, Backwards));
    if (C.Details.ResultAddress)
      Ring.yield(Node);
    else
      C.Result = Self.Held;
  } else if (HasCount) {
    Ring.yield(Ring.advance(Node, Last.Held, Backwards));
  }
}

} // namespace cuptr::engine::handlers
