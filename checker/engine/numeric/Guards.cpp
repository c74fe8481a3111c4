#include "checker/engine/numeric/Guards.h"

#include "checker/engine/base/Budgets.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

static const Decision Constants[2] = {{.Id = 0}, {.Id = 1}};
const Guard Never = &Constants[0], Always = &Constants[1];

static uint64_t keyOf(Guard A, Guard B) {
  return uint64_t{A->Id} << 32 | B->Id;
}

Guard Guards::node(const Poly *Subject, unsigned Level,
                   MutableArrayRef<Edge> Edges) {
  size_t Count = 0;
  for (const Edge E : Edges)
    Edges[Count && Edges[Count - 1].Next == E.Next ? Count - 1 : Count++] = E;
  if (Count == 1)
    return Edges[0].Next;
  const ArrayRef<Edge> Merged = Edges.take_front(Count);
  Guard Youngest = Never;
  for (const Edge &E : Merged)
    Youngest = E.Next->Id > Youngest->Id ? E.Next : Youngest;
  Decision Wanted{Subject, Level, NextId, Merged};
  auto Create = [&] {
    ++NextId;
    Wanted.Edges = Wanted.Edges.copy(Arena);
    return new (Arena) Decision(Wanted);
  };
  if (Youngest->Level && !Youngest->FirstParent)
    return Youngest->FirstParent = Create();
  if (Youngest->Level && Youngest->FirstParent->sameAs(Wanted))
    return Youngest->FirstParent;
  uint64_t Hash = Level;
  for (const Edge &E : Merged)
    Hash = mixed(Hash, E.UpTo + (uint64_t{E.Next->Id} << 32));
  const Guard Known = Nodes.find(Wanted, Hash);
  return Known ? Known : Nodes.add(Create(), Hash);
}

Guards::Normalised Guards::normalise(const Poly *P) {
  SmallVector<Term, 8> Terms;
  int64_t Scale = 0, Constant = P->Constant;
  for (const Term &T : P->Terms) {
    if (T.Sym->Bounds.isExact()) {
      Constant += T.Sym->Bounds.Lo * T.Factor;
      continue;
    }
    Terms.push_back(T);
    Scale = std::gcd(Scale, T.Factor);
  }
  if (!Terms.empty() && Terms.back().Factor < 0)
    Scale = -Scale;
  for (Term &T : Terms)
    T.Factor /= Scale;
  return {Math.make(0, Terms), Scale ? Scale : 1, Constant};
}

Guard Guards::within(const Poly *Subject, Range Allowed) {
  Allowed = Allowed.meet(Subject->Bounds);
  if (Allowed.isEmpty())
    return Never;
  // Edges are left out where the subject cannot go, or they would seem
  // possible.
  SmallVector<Edge, 3> Edges;
  if (Allowed.Lo > Subject->Bounds.Lo)
    Edges.push_back({Allowed.Lo - 1, Never});
  if (Allowed.Hi < Subject->Bounds.Hi)
    Edges.append({{Allowed.Hi, Always}, {Range::Max, Never}});
  else
    Edges.push_back({Range::Max, Always});
  if (Edges.size() == 1)
    return Always;
  return node(Subject, Levels.try_emplace(Subject, now()).first->second, Edges);
}

/// Whether P is the address of a real object, or the difference of two.
static bool separatesObjects(const Poly *P) {
  bool Found = false;
  for (const Term &T : P->Terms) {
    if (T.Sym->Kind != Atom::Address || T.Sym->Bounds.isExact())
      continue;
    if (!T.Sym->Distinct || (T.Factor != 1 && T.Factor != -1))
      return false;
    Found = true;
  }
  // An unknown integer may hold the same address.
  return Found && none_of(P->Terms, [](const Term &T) {
           return T.Sym->Kind == Atom::Unknown &&
                  T.Sym->Bounds.Hi == Range::Max &&
                  (T.Factor == 1 || T.Factor == -1);
         });
}

Guard Guards::isZero(const Poly *P) {
  if (P->Bounds.isExact())
    return P->Bounds.Lo == 0 ? Always : Never;
  if (!P->Bounds.contains(0) || !P->Pattern.contains(0) || separatesObjects(P))
    return Never;
  const auto [Subject, Scale, Constant] = normalise(P);
  if (Constant == Range::Min || Constant % Scale != 0)
    return Never;
  return within(Subject, Range::exactly(-Constant / Scale));
}

Guard Guards::isAtMostZero(const Poly *P) {
  if (P->Bounds.Hi <= 0)
    return Always;
  if (P->Bounds.Lo > 0)
    return Never;
  const auto [Subject, Scale, Constant] = normalise(P);
  if (Constant == Range::Min)
    return unknown();
  return within(Subject, Scale > 0
                             ? Range{Range::Min, floorDiv(-Constant, Scale)}
                             : Range::from(-floorDiv(-Constant, -Scale)));
}

Guard Guards::unknown() { return isZero(Math.unknown({0, 1})); }

Guard Guards::negate(Guard A) {
  if (A->Level == 0)
    return A == Always ? Never : Always;
  if (!A->Negation) {
    SmallVector<Edge, 8> Edges(A->Edges);
    for (Edge &E : Edges)
      E.Next = negate(E.Next);
    A->Negation = node(A->Subject, A->Level, Edges);
    A->Negation->Negation = A;
  }
  return A->Negation;
}

/// Splits A's subject so that both nodes have one successor in each interval,
/// and visits those until Visit returns false.
LLVM_ATTRIBUTE_ALWAYS_INLINE static bool pairEdges(Guard A, Guard B,
                                                   auto Visit) {
  const Edge Whole{Range::Max, B};
  const Edge *Left = A->Edges.begin();
  const Edge *Right = A->Level == B->Level ? B->Edges.begin() : &Whole;
  while (Left != A->Edges.end()) {
    const int64_t UpTo = std::min(Left->UpTo, Right->UpTo);
    if (!Visit(UpTo, Left->Next, Right->Next))
      return false;
    Left += Left->UpTo == UpTo;
    Right += Right->UpTo == UpTo;
  }
  return true;
}

/// Null if the work ran out.
Guard Guards::combine(bool IsAnd, Guard A, Guard B) {
  if (A->Level < B->Level || (A->Level == B->Level && A->Id < B->Id))
    std::swap(A, B);
  if (A == B || B == (IsAnd ? Always : Never))
    return A;
  if (A == (IsAnd ? Always : Never))
    return B;
  if (B->Level == 0 || A->Negation == B)
    return IsAnd ? Never : Always;
  if (A->FirstPartner[IsAnd] == B)
    return A->FirstResult[IsAnd];
  if (A->FirstPartner[IsAnd])
    if (Guard Known = Combined[IsAnd].lookup(keyOf(A, B)))
      return Known;
  if (WorkLeft == 0 || A->Edges.size() > budget::GuardEdges)
    return nullptr;
  --WorkLeft;
  ++Work;

  SmallVector<Edge, 8> Edges;
  if (!pairEdges(A, B, [&](int64_t UpTo, Guard Left, Guard Right) {
        Edges.push_back({UpTo, combine(IsAnd, Left, Right)});
        return Edges.back().Next != nullptr;
      }))
    return nullptr;
  const Guard Result = node(A->Subject, A->Level, Edges);
  if (A->FirstPartner[IsAnd])
    return Combined[IsAnd][keyOf(A, B)] = Result;
  A->FirstPartner[IsAnd] = B;
  return A->FirstResult[IsAnd] = Result;
}

/// Whether B can come out as Outcome while A holds.
bool Guards::reaches(Guard A, Guard B, Guard Outcome) {
  if (A->Level == 0 || B->Level == 0)
    return search(A, B, Outcome);
  const auto [Known, IsNew] =
      Reached[Outcome == Always].try_emplace(keyOf(A, B));
  return IsNew ? Known->second = search(A, B, Outcome) : Known->second;
}

bool Guards::search(Guard A, Guard B, Guard Outcome) {
  SmallVector<std::pair<Guard, Guard>, 16> Open{{A, B}};
  SmallDenseSet<uint64_t, 32> Forks;
  for (int Left = 4 * budget::GuardWork; !Open.empty(); --Left) {
    const auto [X, Y] = Open.pop_back_val();
    if (X == Never || (Y->Level == 0 && Y != Outcome) ||
        (X == Y && Outcome == Never))
      continue;
    if (X == Always || Y->Level == 0 || X == Y || Left <= 0)
      return true;
    if (!Open.empty() && !Forks.insert(keyOf(X, Y)).second)
      continue;
    Work += Left % 4 == 0;
    const bool Swapped = X->Level < Y->Level;
    pairEdges(Swapped ? Y : X, Swapped ? X : Y,
              [&](int64_t, Guard First, Guard Second) {
                if (Swapped)
                  std::swap(First, Second);
                if (First != Never)
                  Open.emplace_back(First, Second);
                return true;
              });
  }
  return false;
}

Guard Guards::limited(bool IsAnd, Guard A, Guard B) {
  WorkLeft = budget::GuardWork;
  const Guard Result = combine(IsAnd, A, B);
  Overflows += !Result;
  return Result ? Result : unknown();
}

Guard Guards::both(Guard A, Guard B) { return limited(true, A, B); }
Guard Guards::either(Guard A, Guard B) { return limited(false, A, B); }

/// Null if the work ran out.
Guard Guards::restrict(Guard G, Guard Care) {
  if (G == Care)
    return Always;
  if (G->Level == 0 || Care->Level == 0)
    return G;
  if (Guard Known = Restricted.lookup(keyOf(G, Care)))
    return Known;
  if (WorkLeft == 0)
    return nullptr;
  --WorkLeft;
  ++Work;
  if (Care->Level > G->Level) {
    Guard Anywhere = Never;
    for (const Edge &E : Care->Edges)
      if (!(Anywhere = combine(false, Anywhere, E.Next)))
        return nullptr;
    const Guard Result = restrict(G, Anywhere);
    return Result ? Restricted[keyOf(G, Care)] = Result : nullptr;
  }
  // An interval that nobody cares about joins its neighbour.
  SmallVector<Edge, 8> Edges;
  if (!pairEdges(G, Care, [&](int64_t UpTo, Guard Next, Guard NextCare) {
        if (NextCare != Never)
          Edges.push_back({UpTo, restrict(Next, NextCare)});
        return NextCare == Never || Edges.back().Next;
      }))
    return nullptr;
  Edges.back().UpTo = Range::Max;
  return Restricted[keyOf(G, Care)] = node(G->Subject, G->Level, Edges);
}

Guard Guards::simplify(Guard G, Guard Care) {
  WorkLeft = budget::GuardWork;
  const Guard Result = restrict(G, Care);
  return Result ? Result : G;
}

Range Guards::rangeOfSubject(const Poly *Subject, Guard G) {
  const unsigned Level = Levels.lookup(Subject);
  if (!Level)
    return Subject->Bounds;
  Range Found{Range::Max, Range::Min};
  SmallDenseSet<Guard, 16> Seen;
  SmallVector<Guard, 16> Work{G};
  while (!Work.empty()) {
    const Guard Next = Work.pop_back_val();
    if (Next == Never || !Seen.insert(Next).second)
      continue;
    if (Next->Level < Level || Seen.size() > budget::GuardWork)
      return Subject->Bounds;
    int64_t From = Range::Min;
    for (const Edge &E : Next->Edges) {
      if (Next->Level > Level)
        Work.push_back(E.Next);
      else if (E.Next != Never)
        Found = Found.join({From, E.UpTo});
      From = E.UpTo + (E.UpTo != Range::Max);
    }
  }
  return Found.isEmpty() ? Subject->Bounds : Found.meet(Subject->Bounds);
}

Range Guards::rangeOf(const Poly *P, Guard G) {
  if (P->Bounds.isExact() || G->Level == 0)
    return P->Bounds;
  Range BySymbol = Range::exactly(P->Constant);
  for (const Term &T : P->Terms)
    BySymbol =
        BySymbol + rangeOfSubject(T.Sym->Alone, G) * Range::exactly(T.Factor);
  if (P->Terms.size() == 1)
    return BySymbol;
  const auto [Subject, Scale, Constant] = normalise(P);
  const Range Both =
      BySymbol.meet(rangeOfSubject(Subject, G) * Range::exactly(Scale) +
                    Range::exactly(Constant));
  return Both.isEmpty() ? BySymbol : Both;
}

Guard Guards::without(Guard G, unsigned Since,
                      function_ref<bool(const Poly *)> Drop) {
  SmallDenseMap<Guard, Guard, 16> Done;
  auto Visit = [&](auto &Self, Guard Node) -> Guard {
    if (Node->Level < std::max(Since, 1U))
      return Node;
    if (Guard Known = Done.lookup(Node))
      return Known;
    SmallVector<Edge, 8> Edges(Node->Edges);
    bool Ordered = true;
    for (Edge &E : Edges) {
      E.Next = Self(Self, E.Next);
      Ordered &= E.Next->Level < Node->Level;
    }
    Guard Result = Never;
    if (Ordered && !Drop(Node->Subject))
      Result = node(Node->Subject, Node->Level, Edges);
    else
      for (const Edge &E : Edges)
        Result = either(Result, E.Next);
    return Done[Node] = Result;
  };
  return Visit(Visit, G);
}

Guard Guards::untilFirstFailure(Guard G, const Atom *Counter) {
  if (G->Level == 0)
    return G;
  SmallVector<Edge, 3> Edges(G->Edges);
  // If the failure comes at the counter's very start, nothing follows it.
  if (G->Subject == Counter->Alone && Edges.size() == 2 && Edges[0].UpTo == 0 &&
      Edges[0].Next == Never)
    return Never;
  if (Edges.size() != 3 || Edges[1].Next != Never)
    return G;
  for (const Term &T : G->Subject->Terms)
    if (T.Sym == Counter) {
      Edges[T.Factor > 0 ? 2 : 0].Next = Never;
      return node(G->Subject, G->Level, Edges);
    }
  return G;
}

} // namespace cuptr::engine
