#include "checker/engine/numeric/Guards.h"

#include "checker/engine/base/Budgets.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

static const Decision Constants[2];
const Guard Never = &Constants[0], Always = &Constants[1];

Guard Guards::node(const Poly *Subject, unsigned Level, ArrayRef<Edge> Edges) {
  SmallVector<Edge, 8> Merged;
  for (const Edge &E : Edges)
    if (!Merged.empty() && Merged.back().Next == E.Next)
      Merged.back().UpTo = E.UpTo;
    else
      Merged.push_back(E);
  if (Merged.size() == 1)
    return Merged[0].Next;
  uint64_t Hash = Level;
  for (const Edge &E : Merged)
    Hash = mixed(Hash, E.UpTo + reinterpret_cast<uint64_t>(E.Next));
  Decision Wanted{Subject, Level, static_cast<unsigned>(Hash), Merged};
  if (auto Known = Nodes.find_as(Wanted); Known != Nodes.end())
    return *Known;
  Wanted.Edges = Wanted.Edges.copy(Arena);
  return *Nodes.insert(new (Arena) Decision(Wanted)).first;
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

namespace {
struct EdgePair {
  int64_t UpTo;
  Guard Left, Right;
};
} // namespace

/// Splits A's subject so that both nodes have one successor in each interval.
LLVM_ATTRIBUTE_ALWAYS_INLINE static SmallVector<EdgePair, 8>
pairEdges(Guard A, Guard B) {
  const Edge Whole{Range::Max, B};
  ArrayRef<Edge> Left = A->Edges;
  ArrayRef<Edge> Right = A->Level == B->Level ? B->Edges : ArrayRef(Whole);
  SmallVector<EdgePair, 8> Pairs;
  while (!Left.empty()) {
    const int64_t UpTo = std::min(Left[0].UpTo, Right[0].UpTo);
    Pairs.push_back({UpTo, Left[0].Next, Right[0].Next});
    Left = Left.drop_front(Left[0].UpTo == UpTo);
    Right = Right.drop_front(Right[0].UpTo == UpTo);
  }
  return Pairs;
}

/// Null if the work ran out.
Guard Guards::combine(bool IsAnd, Guard A, Guard B) {
  if (A->Level < B->Level || (A->Level == B->Level && A < B))
    std::swap(A, B);
  if (A == B || B == (IsAnd ? Always : Never))
    return A;
  if (A == (IsAnd ? Always : Never))
    return B;
  if (B->Level == 0 || A->Negation == B)
    return IsAnd ? Never : Always;
  if (Guard Known = Results[IsAnd].lookup({A, B}))
    return Known;
  if (WorkLeft == 0 || A->Edges.size() > budget::GuardEdges)
    return nullptr;
  --WorkLeft;
  ++Work;

  SmallVector<Edge, 8> Edges;
  for (const auto [UpTo, Left, Right] : pairEdges(A, B))
    if (!Edges.emplace_back(Edge{UpTo, combine(IsAnd, Left, Right)}).Next)
      return nullptr;
  return Results[IsAnd][{A, B}] = node(A->Subject, A->Level, Edges);
}

/// Whether B can come out as Outcome while A holds.
bool Guards::reaches(Guard A, Guard B, Guard Outcome) {
  SmallVector<std::pair<Guard, Guard>, 16> Open{{A, B}};
  SmallDenseSet<std::pair<Guard, Guard>, 8> Forks;
  for (int Left = 4 * budget::GuardWork; !Open.empty(); --Left) {
    const auto [X, Y] = Open.pop_back_val();
    if (X == Never || (Y->Level == 0 && Y != Outcome) ||
        (X == Y && Outcome == Never))
      continue;
    if (X == Always || Y->Level == 0 || X == Y || Left <= 0)
      return true;
    if (!Open.empty() && !Forks.insert({X, Y}).second)
      continue;
    Work += Left % 4 == 0;
    const bool Swapped = X->Level < Y->Level;
    for (const auto [UpTo, First, Second] :
         Swapped ? pairEdges(Y, X) : pairEdges(X, Y))
      if ((Swapped ? Second : First) != Never)
        Open.emplace_back(Swapped ? Second : First, Swapped ? First : Second);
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
Guard Guards::restrict(Guard G, Guard Care,
                       DenseMap<std::pair<Guard, Guard>, Guard> &Done) {
  if (G == Care)
    return Always;
  if (G->Level == 0 || Care->Level == 0)
    return G;
  if (Guard Known = Done.lookup({G, Care}))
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
    return restrict(G, Anywhere, Done);
  }
  // An interval that nobody cares about joins its neighbour.
  SmallVector<Edge, 8> Edges;
  for (const auto [UpTo, Next, NextCare] : pairEdges(G, Care))
    if (NextCare != Never &&
        !Edges.emplace_back(Edge{UpTo, restrict(Next, NextCare, Done)}).Next)
      return nullptr;
  Edges.back().UpTo = Range::Max;
  return Done[{G, Care}] = node(G->Subject, G->Level, Edges);
}

Guard Guards::simplify(Guard G, Guard Care) {
  DenseMap<std::pair<Guard, Guard>, Guard> Done;
  WorkLeft = budget::GuardWork;
  const Guard Result = restrict(G, Care, Done);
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
  DenseMap<Guard, Guard> Done;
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
