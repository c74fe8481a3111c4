#include "checker/engine/events/Witness.h"

#include "checker/engine/base/Budgets.h"
#include "checker/engine/events/Search.h"
#include "checker/engine/numeric/Entailment.h"

using namespace llvm;

namespace cuptr::engine {
namespace {

/// How one choice of sizes ends.
enum class Trial : uint8_t { NotAdmitted, Fails, Holds };
using Test = function_ref<Trial(Box &)>;

/// The values that the sizes of one question are tried with.
class Samples {
public:
  Samples(ArrayRef<const Search *> Parts, Values &Make)
      : Parts(Parts), Logic(Make.Logic) {
    for (const Search *Part : Parts) {
      Part->addSizes(Sizes);
      if (Make.Math.hasSupplied())
        Part->addSupplied(Supplied);
    }
  }

  /// Whether Try holds for the values that the program supplies, or else for
  /// every sample that it admits. Unknowns is what must be among the sizes
  /// that Known lists, or be supplied.
  bool allHold(Test Try, const Atoms &Unknowns = {}, const Atoms &Known = {});

  Atoms Sizes, Supplied;
  bool NeedsSmallest = false;

private:
  Trial tryAll(const Box &Fixed, ArrayRef<const Atom *> Free, Test Try) const;
  int64_t nearest(const Atom *Sym, int64_t Wanted) const;
  int64_t roundSize() const;

  const SmallVector<const Search *, 2> Parts;
  Guards &Logic;
};

/// The value next to Wanted that the path leaves open.
int64_t Samples::nearest(const Atom *Sym, int64_t Wanted) const {
  Range Open = Sym->Bounds;
  for (const Search *Part : Parts)
    if (const Range Both = Open.meet(Logic.rangeOf(Sym->Alone, Part->Given));
        !Both.isEmpty())
      Open = Both;
  const int64_t Value = std::clamp(Wanted, Open.Lo, Open.Hi);
  const Congruence Pattern = Sym->Pattern;
  if (Pattern.Modulus <= 1)
    return Value;
  const int64_t Above = Range::saturate(
      Wide{Value} + floorMod(Wide{Pattern.Residue} - Value, Pattern.Modulus));
  return Above <= Open.Hi ? Above : Above - Pattern.Modulus;
}

/// A size that every block and tile divides. Much code is right only for these.
int64_t Samples::roundSize() const {
  int64_t Round = 1;
  auto Include = [&](int64_t Unit) {
    if (Unit > 0 && Unit < budget::RoundSize &&
        std::lcm(Round, Unit) < budget::RoundSize)
      Round = std::lcm(Round, Unit);
  };
  auto Walk = [&](auto &Self, const Poly *P) -> void {
    for (const Term &T : P->Terms) {
      Include(std::abs(T.Factor));
      if (T.Sym->Kind != Atom::Derived)
        continue;
      Include(T.Sym->Right->Constant);
      Self(Self, T.Sym->Left);
      Self(Self, T.Sym->Right);
    }
  };
  for (const Search *Part : Parts) {
    for (const Axis &Next : Part->Use.Axes)
      for (const Alternative &A : Next.Extent->Alternatives) {
        Include(A.Number->isConstant() ? A.Number->Constant : 1);
        Walk(Walk, A.Number);
      }
    Walk(Walk, Part->Use.Of.Offset);
    forEachSubject(Part->Use.Of.When, [&](const Poly *P) { Walk(Walk, P); });
  }
  return Round;
}

Trial Samples::tryAll(const Box &Fixed, ArrayRef<const Atom *> Free,
                      Test Try) const {
  if (Free.size() > budget::SampledSizes)
    return Trial::Fails;
  SmallVector<SmallVector<int64_t, 4>, 32> Tried;
  Trial Result = Trial::NotAdmitted;
  // All sizes are Rest, but for one that is Own.
  auto Passes = [&](int64_t Rest, const Atom *Apart = nullptr,
                    int64_t Own = 0) {
    Box Values = Fixed;
    SmallVector<int64_t, 4> Chosen;
    for (const Atom *Sym : Free)
      Values.set(Sym, Range::exactly(Chosen.emplace_back(
                          nearest(Sym, Sym == Apart ? Own : Rest))));
    if (is_contained(Tried, Chosen))
      return true;
    Tried.push_back(Chosen);
    if (!all_of(Parts,
                [&](const Search *Part) { return Part->admits(Values); }))
      return true;
    if (const Trial Outcome = Try(Values); Outcome != Trial::NotAdmitted)
      Result = Outcome;
    return Result != Trial::Fails;
  };
  if (NeedsSmallest && !Free.empty()) {
    Box Smallest = Fixed;
    for (const Atom *Sym : Free)
      Smallest.set(Sym, Range::exactly(nearest(Sym, 1)));
    // A count that only a test makes large may be one that is never large.
    const bool IsForcedUp =
        Parts[0]->Use.Axes.empty() &&
        any_of(Free, [&](const Atom *Sym) { return nearest(Sym, 1) > 1; });
    if (IsForcedUp || !Parts[0]->admits(Smallest))
      return Trial::NotAdmitted;
  }
  const int64_t Round = Free.empty() ? 1 : roundSize();
  const int64_t Ladder[] = {1000, Round, 1, 2, 16, 32, 256, 1024, 1 << 20};
  for (const int64_t Step : Ladder)
    if (!Passes(Step))
      return Result;
  for (const Atom *Sym : Free) {
    for (const int64_t Step : Ladder)
      if (!Passes(1, Sym, Step) || !Passes(Round, Sym, Step))
        return Result;
    if (!Passes(Round, Sym, 0) || !Passes(1, Sym, 1 << 30))
      break;
  }
  return Result;
}

bool Samples::allHold(Test Try, const Atoms &Unknowns, const Atoms &Known) {
  for (const bool AsSupplied : {true, false}) {
    if (AsSupplied && Supplied.empty())
      continue;
    auto IsFree = [&](const Atom *Sym) {
      return !AsSupplied || !Sym->Supplied;
    };
    if (any_of(Unknowns, [&](const Atom *Sym) {
          return IsFree(Sym) && !Known.contains(Sym);
        }))
      return false;
    Box Fixed;
    for (const Atom *Sym : Supplied)
      if (AsSupplied)
        Fixed.set(Sym, Range::exactly(Sym->Supplied));
    if (const Trial Outcome =
            tryAll(Fixed, to_vector(make_filter_range(Sizes, IsFree)), Try);
        Outcome != Trial::NotAdmitted)
      return Outcome == Trial::Holds;
  }
  return false;
}

Range negated(Range Values) { return Values.times(-1); }

/// Whether linear reasoning keeps the touch inside.
bool isEntailed(const Search &Threads, Algebra &Math) {
  const Touch &Use = Threads.Use;
  const Poly *Size = Use.Of.Base->Sizes->only();
  if (!Size)
    return false;
  SmallVector<const Poly *, 6> Premises;
  for (const Axis &Next : Use.Axes)
    if (const Poly *Extent = Next.Extent->only();
        Extent && !Extent->isConstant())
      Premises.push_back(Math.add(Math.subtract(Next.Index->Alone, Extent), 1));
  return entails(Threads.Needed, Premises, Math.scale(Use.Of.Offset, -1)) &&
         entails(Threads.Needed, Premises,
                 Math.subtract(Math.add(Use.Of.Offset, Use.Bytes), Size));
}

/// The 32-bit results that the offset is made from.
SmallVector<const Poly *, 2> narrowPartsOf(const Touch &Use) {
  SmallVector<const Poly *, 2> Parts;
  if (any_of(Use.Of.Base->Sizes->Alternatives, [](const Alternative &A) {
        return A.Number->Bounds.Hi > INT32_MAX;
      }))
    for (const Narrow *Next = Use.Results; Next; Next = Next->Previous)
      if (all_of(Next->Result->Terms, [&](const Term &Part) {
            return any_of(Use.Of.Offset->Terms, [&](const Term &T) {
              return T.Sym == Part.Sym && T.Factor % Part.Factor == 0 &&
                     Use.Of.Offset->Constant >=
                         Next->Result->Constant * (T.Factor / Part.Factor);
            });
          }))
        Parts.push_back(Next->Result);
  return Parts;
}

Witness describe(const Touch &Use, const Box &Values, const Samples &Tried) {
  Witness Found{.Offset = Values.of(Use.Of.Offset).Lo,
                .Bytes = Values.of(Use.Bytes).Lo,
                .Size = rangeIn(Values, Use.Of.Base->Sizes).Hi};
  for (const Atom *Sym : Tried.Sizes)
    if (!Sym->Name.empty())
      Found.Sizes.emplace_back(Sym->Name, Values.of(Sym).Lo);
  for (const Axis &Next : Use.Axes)
    Found.Indices.push_back(Values.of(Next.Index).Lo);
  return Found;
}

/// Whether the first bytes that First touches are among those of Second.
bool startsWithin(const Search &First, const Search &Second, const Box &Sizes) {
  Box Mine = Sizes, Theirs = Sizes;
  if (First.find(Mine, [&](const Box &Values) {
        return isPositive(Values.of(First.Use.Solid));
      }) != Truth::Yes)
    return false;
  const Range Start = Mine.of(First.Use.Of.Offset);
  const Range End = Start + Mine.of(First.Use.Solid);
  return Second.find(Theirs, [&](const Box &Values) {
    const Range Offset = Values.of(Second.Use.Of.Offset),
                Bytes = Values.of(Second.Use.Solid);
    return std::min({isPositive(End + negated(Offset)), isPositive(Bytes),
                     isPositive(Offset + Bytes + negated(Start))});
  }) == Truth::Yes;
}

bool coversRegion(const Touch &Use) {
  return !Use.Solid || (Use.Of.Offset->exactValue() == 0 &&
                        Use.Solid == Use.Of.size() && !Use.Of.isInterior());
}

} // namespace

Confinement confinementOf(const Touch &Given, Values &Make, bool Proves) {
  // The path may have settled the size since, as it does a tensor's dtype.
  Region Settled = *Given.Of.Base;
  Settled.Sizes = Make.restrict(Settled.Sizes, Given.Of.When);
  Touch Use = Given;
  if (!Settled.Sizes->isOpaque())
    Use.Of.Base = &Settled;
  const Value *Size = Use.Of.Base->Sizes;
  const Search Threads(Use, Use.GivenAtFirst, Make.Logic);
  const SmallVector<const Poly *, 2> Narrows = narrowPartsOf(Use);
  auto IsOutside = [&](const Box &Values) {
    const Range Offset = Values.of(Use.Of.Offset), Bytes = Values.of(Use.Bytes);
    Truth Outside =
        std::max(isPositive(negated(Offset)),
                 isPositive(Offset + Bytes + negated(rangeIn(Values, Size))));
    for (const Poly *Part : Narrows)
      Outside = std::max(
          Outside, isPositive(Values.of(Part) + Range::exactly(-INT32_MAX)));
    return std::min(Outside, isPositive(Bytes));
  };

  if (IsOutside(Box()) == Truth::No ||
      IsOutside(Threads.hull(Make.Logic)) == Truth::No)
    return {.IsInside = true};

  Atoms OfSize, OfOffset;
  Threads.addUnknowns(Size, OfSize);
  Threads.addUnknowns(Use.Of.Offset, OfOffset);
  auto IsProved = [&] {
    Box Any;
    return (OfSize.empty() && Threads.find(Any, IsOutside) == Truth::No) ||
           (Narrows.empty() && isEntailed(Threads, Make.Math));
  };
  auto Unwitnessed = [&] {
    return Confinement{
        .IsInside = Proves && (IsProved() || isEntailed(Threads, Make.Math))};
  };

  Samples Tried({&Threads}, Make);
  // A shape that comes from other symbols than the size is data. For a fixed
  // size it is sampled, but only if that takes in the smallest launch.
  // So is a grid that the offset steps by.
  Atoms Sampled = OfSize;
  Sampled.insert_range(make_filter_range(
      OfOffset, [&](const Atom *Sym) { return Tried.Sizes.contains(Sym); }));
  const bool StepsByGrid = Sampled.size() > OfSize.size();
  if (!OfSize.empty())
    Tried.Sizes = Sampled;
  const bool ShapeFollowsSize = !OfSize.empty() || Tried.Sizes.empty();
  if (any_of(OfSize,
             [](const Atom *Sym) { return Sym->Kind == Atom::Address; }))
    return Unwitnessed();
  Tried.NeedsSmallest = !ShapeFollowsSize;
  std::optional<Witness> First;
  // Else the grid follows a count, and only large counts make the touch.
  bool HoldsForSmallestGrid = false;
  auto Try = [&](Box &Values) {
    if (!OfSize.empty() && rangeIn(Values, Size).Hi <= 0)
      return Trial::NotAdmitted;
    Box Whole = Values;
    const Truth Outside = Threads.find(Values, IsOutside);
    if (Outside != Truth::Yes)
      return Outside == Truth::No && (ShapeFollowsSize || StepsByGrid) &&
                     Threads.find(Whole,
                                  [&](const Box &Any) {
                                    return isPositive(Any.of(Use.Bytes));
                                  }) == Truth::No
                 ? Trial::NotAdmitted
                 : Trial::Fails;
    // An offset so far from a small buffer has more likely wrapped back into
    // it.
    if (std::abs(Values.of(Use.Of.Offset).Lo / 2) > INT32_MAX / 2 &&
        rangeIn(Values, Size).Hi < INT32_MAX / 2)
      return Trial::Fails;
    // Only a huge size comes round a huge grid, which says nothing of others.
    if (StepsByGrid && any_of(Narrows, [&](const Poly *Part) {
          return Values.of(Part).Lo > INT32_MAX;
        }))
      return Trial::Fails;
    HoldsForSmallestGrid |= all_of(Sampled, [&](const Atom *Sym) {
      return OfSize.contains(Sym) || Values.of(Sym).Hi <= 1 ||
             Values.of(Sym).Hi == Sym->Supplied;
    });
    if (First)
      return Trial::Holds;
    First = describe(Use, Values, Tried);
    for (const Poly *Part : Narrows)
      if (Values.of(Part).Lo > INT32_MAX &&
          First->Offset + First->Bytes <= First->Size)
        First->Wrapped = Values.of(Part).Lo;
    return Trial::Holds;
  };
  if (Tried.allHold(Try, OfOffset, Sampled) && HoldsForSmallestGrid &&
      !IsProved())
    return {.Outside = std::move(First)};
  return Unwitnessed();
}

bool isCertain(const Touch &Use, Values &Make) {
  const Search Threads(Use, Use.Given, Make.Logic);
  Samples Tried({&Threads}, Make);
  Atoms OfSize;
  if (Use.Of.Base->Sizes)
    Threads.addUnknowns(Use.Of.Base->Sizes, OfSize);
  Tried.Sizes.insert_range(OfSize);
  return Tried.allHold([&](Box &Values) {
    // Nothing is demanded of a buffer that has no bytes.
    if ((Use.Bytes && Values.of(Use.Bytes).Hi <= 0) ||
        any_of(Tried.Sizes, [&](const Atom *Sym) {
          return Values.of(Sym).Hi == 0 && Sym->Bounds.Hi > 1;
        }))
      return Trial::NotAdmitted;
    return Threads.find(Values) == Truth::Yes ? Trial::Holds : Trial::Fails;
  });
}

bool collide(const Touch &A, const Touch &B, Values &Make) {
  if (coversRegion(A) || coversRegion(B))
    return isCertain(A, Make) && isCertain(B, Make);
  const Search First(A, A.Given, Make.Logic), Second(B, B.Given, Make.Logic);
  Samples Tried({&First, &Second}, Make);
  Atoms OfSize, OfDistance;
  if (A.Of.Base->Sizes)
    First.addUnknowns(A.Of.Base->Sizes, OfSize);
  Tried.Sizes.insert_range(OfSize);
  for (const Search *Part : {&First, &Second})
    Part->addUnknowns(Part->Use.Of.Offset, Tried.Sizes);
  Atoms OfEither;
  First.addUnknowns(Make.Math.subtract(A.Of.Offset, B.Of.Offset), OfEither);
  OfDistance.insert_range(make_filter_range(
      OfEither, [&](const Atom *Sym) { return !Second.isIndex(Sym); }));
  auto Try = [&](Box &Values) {
    if (startsWithin(First, Second, Values) ||
        startsWithin(Second, First, Values))
      return Trial::Holds;
    // A size of zero may leave nothing to do.
    return any_of(Tried.Sizes,
                  [&](const Atom *Sym) { return Values.of(Sym).Hi == 0; }) &&
                   (Values.of(A.Solid).Hi <= 0 || Values.of(B.Solid).Hi <= 0 ||
                    First.find(Values) == Truth::No ||
                    Second.find(Values) == Truth::No)
               ? Trial::NotAdmitted
               : Trial::Fails;
  };
  return Tried.allHold(Try, OfDistance, OfSize);
}

} // namespace cuptr::engine
