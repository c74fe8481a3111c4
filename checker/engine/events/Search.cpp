#include "checker/engine/events/Search.h"

#include "checker/engine/base/Budgets.h"

using namespace llvm;

namespace cuptr::engine {

constexpr int64_t ThreadsPerBlock = 1024;

Range rangeIn(const Box &Values, const Value *V) {
  Range Found{Range::Max, Range::Min};
  for (const Alternative &A : V->Alternatives)
    if (Values.holds(A.When) != Truth::No)
      Found = Found.join(Values.of(A.Number));
  return Found.isEmpty() ? Range() : Found;
}

Search::Search(const Touch &Use, Guard Given, Guards &Logic)
    : Use(Use), Given(Given), Needed(Logic.simplify(Use.Of.When, Given)) {
  for (const Axis &Next : Use.Axes)
    Indices.insert(Next.Index);
  for (const Iteration *Loop = Use.Loops; Loop; Loop = Loop->Outer) {
    Indices.insert(Loop->Counter);
    if (Loop->Continues)
      Rounds.emplace_back(Loop->Counter,
                          Logic.simplify(Loop->Continues, Given));
  }
  Deciding.push_back(Use.Of.Offset);
  if (Use.Bytes)
    Deciding.push_back(Use.Bytes);
  forEachSubject(Needed, [&](const Poly *P) { Deciding.push_back(P); });
}

void Search::addUnknowns(const Poly *P, Atoms &Found) const {
  P->forEachAtom([&](const Atom *Sym) {
    if (!Indices.contains(Sym) && !Sym->Bounds.isExact())
      Found.insert(Sym);
  });
}

void Search::addUnknowns(const Value *V, Atoms &Found) const {
  for (const Alternative &A : V->Alternatives)
    addUnknowns(A.Number, Found);
}

void Search::addSizes(Atoms &Found) const {
  for (const Axis &Next : Use.Axes)
    addUnknowns(Next.Extent, Found);
  if (Use.Bytes)
    addUnknowns(Use.Bytes, Found);
}

void Search::addSupplied(Atoms &Found) const {
  Atoms All;
  auto AddTested = [&](Guard G) {
    forEachSubject(G, [&](const Poly *P) { addUnknowns(P, All); });
  };
  SmallVector<const Value *, 8> Choices;
  if (Use.Of.Base->Sizes)
    Choices.push_back(Use.Of.Base->Sizes);
  for (const Axis &Next : Use.Axes)
    Choices.push_back(Next.Extent);
  for (const Value *V : Choices)
    for (const Alternative &A : V->Alternatives) {
      addUnknowns(A.Number, All);
      AddTested(A.When);
    }
  for (const Poly *P : Deciding)
    addUnknowns(P, All);
  AddTested(Given);
  Found.insert_range(make_filter_range(
      All, [](const Atom *Sym) { return Sym->Supplied != 0; }));
}

Box Search::hull(Guards &Logic) const {
  Box Hull;
  auto Limit = [&](const Atom *Index, Wide Most) {
    const Range Was = Hull.of(Index);
    if (Most < Was.Hi)
      Hull.set(Index, {Was.Lo, Range::saturate(std::max<Wide>(Most, Was.Lo))});
  };
  for (const Axis &Next : Use.Axes)
    Limit(Next.Index, Wide{rangeIn(Hull, Next.Extent).Hi} - 1);
  Atoms OfOffset;
  Use.Of.Offset->forEachAtom([&](const Atom *Sym) { OfOffset.insert(Sym); });
  auto IsLimited = [&](const Term &T) {
    return T.Factor > 0 && isIndex(T.Sym) && OfOffset.contains(T.Sym);
  };
  for (const Poly *P : Deciding) {
    if (none_of(P->Terms, IsLimited))
      continue;
    const int64_t Most = Logic.rangeOf(P, Needed).Hi, Least = Hull.of(P).Lo;
    if (Most == Range::Max || Least == Range::Min)
      continue;
    // Each term has to itself what the others leave when they are least.
    for (const Term &T : make_filter_range(P->Terms, IsLimited))
      Limit(T.Sym, Hull.of(T.Sym).Lo + (Wide{Most} - Least) / T.Factor);
  }
  return Hull;
}

bool Search::admits(Box Values) const {
  for (const Atom *Index : Indices)
    Values.set(Index, Range::exactly(0));
  Wide Threads = 1;
  for (auto [Position, Next] : enumerate(Use.Axes)) {
    const Range Extent = rangeIn(Values, Next.Extent);
    if (Position < 3)
      Threads *= std::clamp<int64_t>(Extent.Lo, 1, ThreadsPerBlock + 1);
    if (Extent.Hi <= 0 || Extent.Lo > Next.Index->Bounds.Hi + 1)
      return false;
  }
  return Threads <= ThreadsPerBlock && Values.holds(Given) != Truth::No;
}

Truth Search::isMade(const Box &Values) const {
  Truth Result = Truth::Yes;
  for (const Axis &Next : Use.Axes) {
    Range Extent = rangeIn(Values, Next.Extent);
    // A launch that can be made has a first thread.
    Extent.Lo = std::max(Extent.Lo, std::min<int64_t>(Extent.Hi, 1));
    Result =
        std::min(Result, isPositive(Extent + Values.of(Next.Index).times(-1)));
  }
  return Result == Truth::No ? Result : std::min(Result, Values.holds(Needed));
}

/// A loop's own test shows only in the path, and its other exits nowhere.
bool Search::reachesIteration(Box Values) const {
  for (const auto &[Counter, Continues] : Rounds) {
    const Range Reached = Values.of(Counter);
    SmallVector<Range, 16> Open;
    if (Reached.Lo > 0)
      Open.push_back({0, Reached.Lo - 1});
    for (unsigned Left = budget::SearchedBoxes; !Open.empty(); --Left) {
      const Range Earlier = Open.pop_back_val();
      Values.set(Counter, Earlier);
      const Truth GoesOn = Values.holds(Continues);
      if (GoesOn == Truth::Yes)
        continue;
      if (GoesOn == Truth::No || Earlier.isExact() || !Left)
        return false;
      const int64_t Middle = std::midpoint(Earlier.Lo, Earlier.Hi);
      Open.append({{Middle + 1, Earlier.Hi}, {Earlier.Lo, Middle}});
    }
    Values.set(Counter, Reached);
  }
  return true;
}

/// How far one step of each index moves what depends on it. Splitting the index
/// that moves it furthest finds the edge of a flattened array in few steps.
void Search::weigh(const Box &Values, SmallVectorImpl<Wide> &Weights) const {
  Box Low = Values;
  for (const Atom *Index : Indices)
    Low.set(Index, Range::exactly(0));
  for (const Atom *Index : Indices) {
    Wide &Weight = Weights.emplace_back(0);
    Box High = Low;
    High.set(Index, Range::exactly(1));
    for (const Poly *P : Deciding) {
      bool Mentions = false;
      P->forEachAtom([&](const Atom *Sym) { Mentions |= Sym == Index; });
      if (!Mentions)
        continue;
      const Range Before = Low.of(P), After = High.of(P);
      const Wide Step = Before.isExact() && After.isExact()
                            ? Wide{After.Lo} - Before.Lo
                            : Wide{0};
      // The offset counts bytes, where guards count elements.
      const int64_t Unit =
          P == Use.Of.Offset ? std::max<int64_t>(P->Pattern.Modulus, 1) : 1;
      Weight = std::max({Weight, Step / Unit, -Step / Unit, Wide{1}});
    }
  }
}

Truth Search::find(Box &Values, Goal Wanted) const {
  using Ranges = SmallVector<Range, 8>;
  SmallVector<Wide, 8> Weights;
  weigh(Values, Weights);
  Ranges Whole;
  for (auto [Index, Weight] : zip(Indices, Weights))
    Whole.push_back(Weight ? Index->Bounds : Range::exactly(0));
  for (const Atom *Index : Indices)
    Values.set(Index, Index->Bounds);
  for (auto [Next, Part] : zip(Use.Axes, Whole))
    Part.Hi =
        std::clamp<int64_t>(rangeIn(Values, Next.Extent).Hi, 1, Part.Hi + 1) -
        1;

  SmallVector<Ranges, 32> Open{Whole};
  unsigned Doubts = 0;
  for (unsigned Left = budget::SearchedBoxes; !Open.empty(); --Left) {
    if (!Left || Doubts == budget::WitnessRefusals)
      return Truth::Maybe;
    Ranges Part = Open.pop_back_val();
    for (auto [Index, Span] : zip(Indices, Part))
      Values.set(Index, Span);
    Truth Found = Wanted(Values);
    if (Found == Truth::No ||
        (Found = std::min(Found, isMade(Values))) == Truth::No)
      continue;
    size_t Widest = 0;
    auto Reach = [&](size_t At) {
      return Weights[At] * (Part[At].Hi - Part[At].Lo);
    };
    for (size_t At = 1; At < Part.size(); ++At)
      Widest = Reach(At) > Reach(Widest) ? At : Widest;
    if (Found == Truth::Yes) {
      for (auto [Index, Span] : zip(Indices, Part))
        Values.set(Index, Range::exactly(Span.Lo));
      if (reachesIteration(Values))
        return Truth::Yes;
    }
    if (Found == Truth::Yes || Part.empty() || Reach(Widest) == 0) {
      ++Doubts;
      continue;
    }
    const int64_t Middle = std::midpoint(Part[Widest].Lo, Part[Widest].Hi);
    Open.emplace_back(Part)[Widest].Lo = Middle + 1;
    Open.emplace_back(Part)[Widest].Hi = Middle;
  }
  return Doubts ? Truth::Maybe : Truth::No;
}

} // namespace cuptr::engine
