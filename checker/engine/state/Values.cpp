#include "checker/engine/state/Values.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

/// Flags get as many as the pointers that they describe; arithmetic fewer.
constexpr size_t MaxAlternatives = 8, MaxFormulaAlternatives = 4;
/// A larger constant is a default size, which is better off as one unknown.
constexpr Range FlagValues{-1, 8};
constexpr Range AddressBounds{4096, HighestAddress};

bool Value::holdsPointer() const {
  return any_of(Alternatives,
                [](const Alternative &A) { return A.Number->base(); });
}

bool Value::sameAs(const Value *Other) const {
  return this == Other ||
         equal(Alternatives, Other->Alternatives,
               [](const Alternative &A, const Alternative &B) {
                 return A.Number == B.Number && A.When == B.When;
               });
}

const Target *Pointer::bad(function_ref<bool(const Target &)> IsBad) const {
  const Target *Found = nullptr;
  for (const Target &T : Targets) {
    if (T.isAbsent())
      continue;
    if (!T.Base || T.Base->Family->Reported || !IsBad(T))
      return nullptr;
    Found = Found ? Found : &T;
  }
  return Found;
}

const Target *Pointer::absent() const {
  return !Targets.empty() &&
                 all_of(Targets, [](const Target &T) { return T.isAbsent(); })
             ? &Targets[0]
             : nullptr;
}

const Target *Pointer::single() const {
  const Target *Found = nullptr;
  for (const Target &T : Targets) {
    if (T.isAbsent())
      continue;
    if (Found || !T.Base)
      return nullptr;
    Found = &T;
  }
  return Found;
}

const Value *Values::opaque() {
  static const Value Opaque;
  return &Opaque;
}

const Value *Values::of(const Poly *Number, const Step *History) {
  return keep(Value{*keep(Alternative{Always, Number, History})});
}

const Value *Values::boolean(Guard Condition) {
  if (Condition->Level == 0)
    return constant(Condition == Always);
  const Alternative Both[] = {{Condition, Math.constant(1)},
                              {Logic.negate(Condition), Math.constant(0)}};
  return keep(Value{keep(ArrayRef(Both))});
}

const Value *Values::unknown(Scalar Type, bool Uniform) {
  Range Bounds;
  if (Type.Kind == ir::TypeKind::Bool)
    Bounds = {0, 1};
  else if (Type.isPointer())
    Bounds = {0, HighestAddress};
  else if (Type.Kind == ir::TypeKind::Int && Type.Size >= 8)
    Bounds = Type.Signed ? Range() : Range::from(0);
  else if (Type.Kind == ir::TypeKind::Int)
    Bounds = Type.Signed
                 ? Range{minIntN(8 * Type.Size), maxIntN(8 * Type.Size)}
                 : Range{0, static_cast<int64_t>(maxUIntN(8 * Type.Size))};
  // A pointer is taken to suit its own type, up to that of a scalar: code tests
  // vector pointers, and carries them when they are not aligned.
  Symbol *Sym = Math.newSymbol(
      Type.isPointer() ? Symbol::Address : Symbol::Unknown, Bounds,
      Congruence::of(std::min(Type.PointeeAlign, 4U), 0));
  Sym->Uniform = Uniform;
  return of(Sym->Alone);
}

static bool isAbsent(const Poly *Address) {
  const Symbol *Base = Address->base();
  const Region *R = Base ? Base->Target : nullptr;
  return R ? R->Memory == Space::Null || R->Memory == Space::Unset
           : Address->exactValue() == 0;
}

Region *Values::commonKind(ArrayRef<Alternative> Alternatives) {
  Region *Kind = nullptr;
  for (const Alternative &A : Alternatives) {
    if (isAbsent(A.Number))
      continue;
    const Symbol *Base = A.Number->base();
    Region *R = Base ? Base->Target : nullptr;
    if (!R || R->Memory < Space::Pageable || R->Memory > Space::Device ||
        R->Family->Reported || R->Family->RegisteredWhen != Never ||
        (R->Memory == Space::Pageable && R->Id < RegisteredBelow))
      return nullptr;
    if (Kind && (Kind->Memory != R->Memory || Kind->Allocator != R->Allocator ||
                 Kind->Kind != R->Kind))
      return nullptr;
    Kind = Kind && !R->Inferred ? Kind : R;
  }
  return Kind;
}

const Value *Values::blur(ArrayRef<Alternative> Alternatives) {
  Range Bounds = Alternatives[0].Number->Bounds;
  Congruence Pattern = Alternatives[0].Number->Pattern;
  Symbol *Shared = Alternatives[0].Number->base();
  bool AnyPointer = false, Interior = false;
  for (const Alternative &A : Alternatives) {
    Bounds = Bounds.join(A.Number->Bounds);
    Pattern = Pattern.join(A.Number->Pattern);
    Symbol *Base = A.Number->base();
    Shared = Base == Shared ? Shared : nullptr;
    AnyPointer |= Base != nullptr;
    Interior |= Base && (A.Number != Base->Alone ||
                         (Base->Target && Base->Target->Interior));
  }
  if (!AnyPointer)
    return of(Math.unknown(Bounds.isExact() ? Range() : Bounds, Pattern));
  if (Shared)
    return of(Math.add(Shared->Alone, Math.unknown()), Alternatives[0].History);

  const Value All{Alternatives};
  lose(&All);
  Symbol *Address = Math.newSymbol(
      Symbol::Address, {std::max<int64_t>(Bounds.Lo, 0), HighestAddress},
      Pattern.Modulus ? Pattern : Congruence());
  Region *Kind = commonKind(Alternatives);
  if (!Kind)
    return of(Address->Alone);
  newRegion({.Kind = Kind->Kind,
             .Memory = Kind->Memory,
             .Owner = Kind->Owner,
             .StandIn = true,
             .Interior = Interior,
             .Inferred = Kind->Inferred,
             .Untracked = true,
             .Address = Address,
             .Name = Kind->Name,
             .Origin = Kind->Origin,
             .Allocator = Kind->Allocator,
             .Declared = Kind->Declared,
             .Family = Kind->Family});
  return of(Address->Alone, find_if(Alternatives, [&](const Alternative &A) {
                              return A.Number->base() == Kind->Address;
                            })->History);
}

const Value *Values::choice(SmallVectorImpl<Alternative> &Alternatives) {
  size_t Count = 0;
  bool AnyFormula = false;
  for (const Alternative &A : Alternatives) {
    if (A.When == Never)
      continue;
    AnyFormula |= !A.Number->base() &&
                  A.Number->Terms.size() + (A.Number->Constant != 0) > 1;
    auto *Same = std::find_if(
        Alternatives.begin(), Alternatives.begin() + Count,
        [&](const Alternative &Kept) {
          return Kept.Number == A.Number || (Kept.Number->exactValue() == 0 &&
                                             A.Number->exactValue() == 0);
        });
    if (Same == Alternatives.begin() + Count)
      Alternatives[Count++] = A;
    else
      Same->When = Logic.either(Same->When, A.When);
  }
  Alternatives.truncate(Count);
  if (Count == 0)
    return opaque();
  if (Count == 1)
    return of(Alternatives[0].Number, Alternatives[0].History);
  if (Count > (AnyFormula ? MaxFormulaAlternatives : MaxAlternatives))
    return blur(Alternatives);
  return keep(Value{keep(ArrayRef<Alternative>(Alternatives))});
}

const Value *Values::merge(const Value *A, Guard WhenA, const Value *B,
                           Guard WhenB) {
  if (A->sameAs(B))
    return A;
  if (A->isOpaque() || B->isOpaque()) {
    // A flag must stay tied to its path, as the pointer that it describes does.
    const Value *Known = A->isOpaque() ? B : A;
    if (!Known->holdsPointer() &&
        none_of(Known->Alternatives, [](const Alternative &Alt) {
          return Alt.Number->isConstant() &&
                 Alt.Number->Bounds.within(FlagValues);
        }))
      return opaque();
    (A->isOpaque() ? A : B) =
        Known->holdsPointer() ? unknown(Scalar::pointer()) : of(Math.unknown());
  }
  SmallVector<Alternative, 8> Alternatives;
  for (auto [V, When] : {std::pair(A, WhenA), std::pair(B, WhenB)})
    for (const Alternative &Alt : V->Alternatives)
      Alternatives.push_back(
          {Logic.both(Alt.When, When), Alt.Number, Alt.History});
  return choice(Alternatives);
}

const Value *Values::restrict(const Value *V, Guard Path) {
  if (V->Alternatives.size() < 2)
    return V;
  SmallVector<Alternative, 8> Possible;
  copy_if(V->Alternatives, std::back_inserter(Possible),
          [&](const Alternative &A) { return Logic.overlap(A.When, Path); });
  return Possible.size() == V->Alternatives.size() ? V : choice(Possible);
}

const Value *Values::offset(const Value *V, const Poly *Bytes) {
  if (V->isOpaque())
    return V;
  SmallVector<Alternative, 4> Moved(V->Alternatives);
  for (Alternative &A : Moved)
    A.Number = Math.add(A.Number, Bytes);
  return keep(Value{keep(ArrayRef<Alternative>(Moved))});
}

const Value *Values::combine(
    const Value *A, const Value *B, Guard Path,
    function_ref<const Poly *(const Poly *, const Poly *)> Combine) {
  auto HistoryOf = [](const Alternative &X, const Alternative &Y) {
    return X.History ? X.History : Y.History;
  };
  if (A->only() && B->only())
    return of(Combine(A->only(), B->only()),
              HistoryOf(A->Alternatives[0], B->Alternatives[0]));
  A = restrict(A, Path);
  B = restrict(B, Path);
  SmallVector<Alternative, 8> Alternatives;
  for (const Alternative &X : A->Alternatives)
    for (const Alternative &Y : B->Alternatives)
      if (const Guard When = Logic.both(X.When, Y.When); When != Never)
        Alternatives.push_back(
            {When, Combine(X.Number, Y.Number), HistoryOf(X, Y)});
  return choice(Alternatives);
}

Guard Values::test(const Value *A, const Value *B,
                   function_ref<Guard(const Poly *, const Poly *)> Holds) {
  if (A->isOpaque() || B->isOpaque())
    return Logic.unknown();
  Guard Result = Never;
  bool Everywhere = true;
  for (const Alternative &X : A->Alternatives)
    for (const Alternative &Y : B->Alternatives) {
      const Guard When = Logic.both(X.When, Y.When);
      if (When == Never)
        continue;
      const Guard Here = Holds(X.Number, Y.Number);
      Everywhere &= Here == Always;
      Result = Logic.either(Result, Logic.both(When, Here));
    }
  // The guards may not cover the path once a loop's conditions are forgotten.
  return Everywhere ? Always : Result;
}

Guard Values::isTrue(const Value *V) {
  const Alternative Zero{Always, Math.constant(0)};
  const Value Other{Zero};
  return test(V, &Other, [&](const Poly *P, const Poly *) {
    return Logic.negate(Logic.isZero(P));
  });
}

const Value *Values::moved(const Value *V, Step Move) {
  if (!Move.At.Where.isInProject() || !V->holdsPointer())
    return V;
  SmallVector<Alternative, 4> Moved(V->Alternatives);
  for (Alternative &A : Moved) {
    Move.Previous = A.History;
    A.History = keep(Move);
  }
  return keep(Value{keep(ArrayRef<Alternative>(Moved))});
}

Region *Values::newRegion(Region Description, uint32_t Align) {
  auto *R = new (Arena) Region(Description);
  R->Id = Regions.size();
  Regions.push_back(R);
  if (!R->Family)
    R->Family = R;
  if (!R->Address) {
    const bool Real = R->Memory != Space::Null && R->Memory != Space::Unset;
    R->Address =
        Math.newSymbol(Symbol::Address,
                       Real                       ? AddressBounds
                       : R->Memory == Space::Null ? Range::exactly(0)
                                                  : Range{0, HighestAddress},
                       Congruence::of(Align, 0));
    R->Address->Distinct = Real;
    R->Address->Uniform = true;
  }
  R->Address->Target = R;
  return R;
}

Region *Values::regionOf(const Poly *Address) {
  Symbol *Base = Address->base();
  // An unknown integer becomes an address by being used as one.
  if (!Base && Address->Terms.size() == 1 && Address->Terms[0].Factor == 1 &&
      Address->Terms[0].Sym->Kind == Symbol::Unknown &&
      Address->Terms[0].Sym->Bounds.Hi == Range::Max)
    (Base = Address->Terms[0].Sym)->Kind = Symbol::Address;
  if (!Base)
    return nullptr;
  return Base->Target ? Base->Target
                      : newRegion({.Interior = true, .Address = Base});
}

Pointer Values::resolve(const Value *V, Guard Path) {
  Pointer Result;
  for (const Alternative &A : V->Alternatives) {
    const Guard When = A.When == Always ? Path : Logic.both(A.When, Path);
    if (When == Never)
      continue;
    Target T{regionOf(A.Number), A.Number, nullptr, A.History, When};
    if (Region *R = T.Base) {
      T.Offset = A.Number == R->Address->Alone
                     ? Math.constant(0)
                     : Math.subtract(A.Number, R->Address->Alone);
      T.Memory = R->Memory;
      // Some code makes addresses by adding integers to null.
      const bool Forged =
          T.Memory == Space::Null &&
          any_of(T.Offset->Terms, [](const Term &Part) {
            return Part.Factor == 1 && Part.Sym->Bounds.Hi == Range::Max;
          });
      if (R->Family->Reported || Forged ||
          (T.Memory == Space::Pageable &&
           (R->Family->Id < RegisteredBelow ||
            Logic.overlap(R->Family->RegisteredWhen, When))))
        T.Memory = Space::Unknown;
      T.Released =
          R->ReleasedWhen != Never && Logic.implies(When, R->ReleasedWhen);
    }
    Result.Targets.push_back(T);
  }
  if (Result.Targets.empty())
    Result.Targets.push_back({.When = Path});
  return Result;
}

void Values::lose(const Value *V) {
  for (const Alternative &A : V->Alternatives)
    if (Symbol *Base = A.Number->base(); Base && Base->Target)
      Base->Target->Untracked = true;
}

Region &Values::change(Region *R) {
  Undo.push_back({R, R->ReleasedWhen, R->Reported});
  return *R;
}

void Values::rollBack(size_t Mark) {
  for (; Undo.size() > Mark; Undo.pop_back()) {
    Undo.back().Changed->ReleasedWhen = Undo.back().ReleasedWhen;
    Undo.back().Changed->Reported = Undo.back().Reported;
  }
}

} // namespace cuptr::engine
