#include "checker/engine/numeric/Box.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace cuptr::engine {

/// A larger number may have wrapped before it was divided, as in a hash.
constexpr Range Dividends{-(int64_t{1} << 32), int64_t{1} << 32};

static Range quotient(Operation Op, Range A, Range B) {
  auto Divide = [&](int64_t X, int64_t Y) {
    return Op == Operation::FloorDiv ? floorDiv(X, Y) : X / Y;
  };
  const auto [Least, Most] =
      std::minmax({Divide(A.Lo, B.Lo), Divide(A.Lo, B.Hi), Divide(A.Hi, B.Lo),
                   Divide(A.Hi, B.Hi)});
  return {Least, Most};
}

static Range remainder(Operation Op, Range A, Range B) {
  const bool Floors = Op == Operation::FloorMod;
  const Range Whole =
      quotient(Floors ? Operation::FloorDiv : Operation::Div, A, B);
  if (Whole.isExact() && (B.isExact() || Whole.Lo == 0))
    return A + Range::exactly(-Whole.Lo * B.Lo);
  return {Floors || A.Lo >= 0 ? 0 : 1 - B.Hi, B.Hi - 1};
}

static Range bitwise(Operation Op, Range A, Range B) {
  if (!A.isExact() || !B.isExact())
    return {};
  return Range::exactly(Op == Operation::And  ? A.Lo & B.Lo
                        : Op == Operation::Or ? A.Lo | B.Lo
                                              : A.Lo ^ B.Lo);
}

static Range apply(Operation Op, Range A, Range B) {
  const bool Divides = B.Lo > 0 && A.within(Dividends);
  switch (Op) {
  case Operation::Mul:
    return A * B;
  case Operation::FloorDiv:
  case Operation::Div:
    return Divides ? quotient(Op, A, B) : Range();
  case Operation::FloorMod:
  case Operation::Rem:
    return Divides ? remainder(Op, A, B) : Range();
  case Operation::Min:
    return A.least(B);
  case Operation::Max:
    return A.greatest(B);
  case Operation::Shl:
    return B.within({0, 30}) ? A * Range{int64_t{1} << B.Lo, int64_t{1} << B.Hi}
                             : Range();
  default:
    return bitwise(Op, A, B);
  }
}

Range Box::of(const Atom *Sym) const {
  if (Sym->Kind == Atom::Derived) {
    const Range Both =
        apply(Sym->Op, of(Sym->Left), of(Sym->Right)).meet(Sym->Bounds);
    return Both.isEmpty() ? Sym->Bounds : Both;
  }
  const auto Found = Known.find(Sym);
  return Found == Known.end() ? Sym->Bounds : Found->second;
}

Range Box::of(const Poly *P) const {
  Range Sum = Range::exactly(P->Constant);
  for (const Term &T : P->Terms)
    Sum = Sum + of(T.Sym) * Range::exactly(T.Factor);
  return Sum;
}

Truth Box::holds(Guard G) const {
  SmallPtrSet<Guard, 16> Seen{G};
  SmallVector<Guard, 16> Open{G};
  while (!Open.empty() && !(Seen.contains(Always) && Seen.contains(Never))) {
    const Guard Node = Open.pop_back_val();
    if (Node->Level == 0)
      continue;
    const Range Values = of(Node->Subject);
    for (const Edge &E : Node->Edges) {
      if (E.UpTo >= Values.Lo && Seen.insert(E.Next).second)
        Open.push_back(E.Next);
      if (E.UpTo >= Values.Hi)
        break;
    }
  }
  return !Seen.contains(Always) ? Truth::No
         : Seen.contains(Never) ? Truth::Maybe
                                : Truth::Yes;
}

void forEachSubject(Guard G, function_ref<void(const Poly *)> Visit) {
  SmallPtrSet<const void *, 16> Seen{Always, Never};
  for (SmallVector<Guard, 16> Open{G}; !Open.empty();) {
    const Guard Node = Open.pop_back_val();
    if (!Seen.insert(Node).second)
      continue;
    if (Seen.insert(Node->Subject).second)
      Visit(Node->Subject);
    for (const Edge &E : Node->Edges)
      Open.push_back(E.Next);
  }
}

} // namespace cuptr::engine
