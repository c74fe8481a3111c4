#include "checker/engine/numeric/Algebra.h"

#include "checker/engine/base/Budgets.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace cuptr::engine {

Atom *Poly::base() const {
  Atom *Found = nullptr;
  for (const Term &T : Terms)
    if (T.Sym->Kind == Atom::Address) {
      if (Found || T.Factor != 1)
        return nullptr;
      Found = T.Sym;
    }
  return Found;
}

void Poly::forEachAtom(function_ref<void(Atom *)> Visit) const {
  for (const Term &T : Terms) {
    if (T.Sym->Kind != Atom::Derived) {
      Visit(T.Sym);
      continue;
    }
    T.Sym->Left->forEachAtom(Visit);
    T.Sym->Right->forEachAtom(Visit);
  }
}

const Poly *Algebra::make(int64_t Constant, ArrayRef<Term> Terms) {
  if (Constant == 0 && Terms.size() == 1 && Terms[0].Factor == 1)
    return Terms[0].Sym->Alone;
  uint64_t Hash = mixed(0, Constant);
  for (const Term &T : Terms)
    Hash = mixed(mixed(Hash, T.Sym->Id), T.Factor);
  Poly Result{Constant, Terms, Range::exactly(Constant),
              Congruence::exactly(Constant)};
  if (const Poly *Known = Polys.find(Result, Hash))
    return Known;
  for (const Term &T : Terms) {
    Result.Bounds = Result.Bounds + T.Sym->Bounds.times(T.Factor);
    Result.Pattern =
        Result.Pattern + T.Sym->Pattern * Congruence::exactly(T.Factor);
    Result.Newest = std::max(Result.Newest, T.Sym->Newest);
  }
  if (Terms.size() > budget::Terms) {
    Atom *Base = Result.base();
    return Base ? add(Base->Alone, unknown())
                : unknown(Result.Bounds, Result.Pattern);
  }
  Result.Terms = Terms.copy(Arena);
  return Polys.add(new (Arena) Poly(Result), Hash);
}

const Poly *Algebra::constant(int64_t Value) {
  if (static_cast<uint64_t>(Value) >= SmallConstants.size())
    return make(Value, {});
  const Poly *&Cached = SmallConstants[Value];
  return Cached ? Cached : Cached = make(Value, {});
}

Atom *Algebra::newAtom(Atom::Role Kind, Range Bounds, Congruence Pattern) {
  if (Bounds.isExact())
    Pattern = Congruence::exactly(Bounds.Lo);
  auto *Sym = new (Arena) Atom{.Kind = Kind,
                               .Id = NextId,
                               .Newest = NextId,
                               .Born = NextId,
                               .Bounds = Bounds,
                               .Pattern = Pattern};
  ++NextId;
  Sym->Alone = new (Arena)
      Poly{0, *new (Arena) Term{Sym, 1}, Bounds, Pattern, Sym->Newest};
  return Sym;
}

const Poly *Algebra::add(const Poly *A, int64_t B) {
  return B ? add(A, constant(B)) : A;
}

const Poly *Algebra::add(const Poly *A, const Poly *B, int64_t Factor) {
  const Wide Constant = A->Constant + Wide{B->Constant} * Factor;
  if (A->isConstant() && B->isConstant())
    return constant(static_cast<int64_t>(Constant));
  bool Overflow = Constant != static_cast<int64_t>(Constant);
  SmallVector<Term, 8> Terms;
  ArrayRef<Term> Left = A->Terms, Right = B->Terms;
  while (!Left.empty() || !Right.empty()) {
    const bool TakeLeft =
        Right.empty() || (!Left.empty() && Left[0].Sym->Id <= Right[0].Sym->Id);
    Atom *Sym = TakeLeft ? Left[0].Sym : Right[0].Sym;
    Wide Sum = TakeLeft ? Left.consume_front().Factor : 0;
    if (!Right.empty() && Right[0].Sym == Sym)
      Sum += Wide{Right.consume_front().Factor} * Factor;
    Overflow |= Sum != static_cast<int32_t>(Sum);
    if (Sum != 0)
      Terms.push_back({Sym, static_cast<int64_t>(Sum)});
  }
  return Overflow ? unknown() : make(static_cast<int64_t>(Constant), Terms);
}

static unsigned sizeOf(const Poly *P) {
  unsigned Size = 0;
  P->forEachAtom([&](Atom *) { ++Size; });
  return Size;
}

static unsigned depthOf(const Poly *P) {
  unsigned Depth = 0;
  for (const Term &T : P->Terms)
    if (T.Sym->Kind == Atom::Derived)
      Depth = std::max(
          {Depth, depthOf(T.Sym->Left) + 1, depthOf(T.Sym->Right) + 1});
  return Depth;
}

const Poly *Algebra::derive(Operation Op, const Poly *A, const Poly *B,
                            Range Bounds, Congruence Pattern) {
  if (Bounds.isExact())
    return constant(Bounds.Lo);
  const std::tuple Key(static_cast<uint8_t>(Op), A, B);
  if (Atom *Known = Derivations.lookup(Key))
    return Known->Alone;
  const bool TooLarge =
      sizeOf(A) + sizeOf(B) > budget::DerivationSize ||
      std::max(depthOf(A), depthOf(B)) > budget::DerivationDepth;
  Atom *Sym =
      newAtom(TooLarge ? Atom::Unknown : Atom::Derived, Bounds, Pattern);
  if (!TooLarge) {
    Sym->Op = Op;
    Sym->Left = A;
    Sym->Right = B;
    Sym->Newest = const_cast<Poly *>(Sym->Alone)->Newest =
        std::max(A->Newest, B->Newest);
  }
  return (Derivations[Key] = Sym)->Alone;
}

/// Products are kept with their factors in order, so that equal ones are equal.
const Poly *Algebra::multiply(Atom *A, Atom *B) {
  SmallVector<Atom *, 8> Factors;
  for (Atom *Sym : {A, B}) {
    for (; Sym->Kind == Atom::Derived && Sym->Op == Operation::Mul;
         Sym = Sym->Left->Terms[0].Sym)
      Factors.push_back(Sym->Right->Terms[0].Sym);
    Factors.push_back(Sym);
  }
  if (Factors.size() > budget::Degree)
    return unknown(A->Bounds * B->Bounds, A->Pattern * B->Pattern);
  sort(Factors, [](Atom *X, Atom *Y) { return X->Id < Y->Id; });
  const Poly *Product = Factors[0]->Alone;
  for (Atom *Next : drop_begin(Factors))
    Product = derive(Operation::Mul, Product, Next->Alone,
                     Product->Bounds * Next->Bounds,
                     Product->Pattern * Next->Pattern);
  return Product;
}

const Poly *Algebra::multiply(const Poly *A, const Poly *B) {
  if (std::optional<int64_t> Factor = B->exactValue())
    return scale(A, *Factor);
  if (std::optional<int64_t> Factor = A->exactValue())
    return scale(B, *Factor);
  if ((A->Terms.size() + 1) * (B->Terms.size() + 1) > 2 * budget::Terms)
    return unknown(A->Bounds * B->Bounds, A->Pattern * B->Pattern);
  const Poly *Sum = add(scale(A, B->Constant), make(0, B->Terms), A->Constant);
  for (const Term &X : A->Terms)
    for (const Term &Y : B->Terms)
      Sum = add(Sum, multiply(X.Sym, Y.Sym), X.Factor * Y.Factor);
  return Sum;
}

const Poly *Algebra::divide(Operation Op, const Poly *A, int64_t Divisor) {
  if (A->Bounds.Lo >= 0 || (A->Pattern.fixesRemainderBy(Divisor) &&
                            A->Pattern.Residue % Divisor == 0))
    Op = Operation::FloorDiv;
  auto Divide = [&](int64_t Bound) {
    return Bound == Range::Min || Bound == Range::Max ? Bound
           : Op == Operation::FloorDiv                ? floorDiv(Bound, Divisor)
                                                      : Bound / Divisor;
  };
  if (Op == Operation::Div)
    return derive(Op, A, constant(Divisor),
                  {Divide(A->Bounds.Lo), Divide(A->Bounds.Hi)});
  // Terms that divide evenly move out of the division.
  SmallVector<Term, 8> Whole, Rest;
  for (const Term &T : A->Terms)
    if (T.Factor % Divisor == 0)
      Whole.push_back({T.Sym, T.Factor / Divisor});
    else
      Rest.push_back(T);
  const Poly *Inside = make(floorMod(A->Constant, Divisor), Rest);
  const Congruence Known = Inside->Pattern;
  return add(make(floorDiv(A->Constant, Divisor), Whole),
             derive(Op, Inside, constant(Divisor),
                    {Divide(Inside->Bounds.Lo), Divide(Inside->Bounds.Hi)},
                    Known.fixesRemainderBy(Divisor)
                        ? Congruence::of(Known.Modulus / Divisor,
                                         floorDiv(Known.Residue, Divisor))
                        : Congruence()));
}

const Poly *Algebra::remainder(Operation Op, const Poly *A, int64_t Divisor) {
  if (A->Bounds.Lo >= 0)
    Op = Operation::FloorMod;
  if (A->Pattern.fixesRemainderBy(Divisor)) {
    const int64_t Rest = floorMod(A->Pattern.Residue, Divisor);
    if (Rest == 0 || Op == Operation::FloorMod)
      return constant(Rest);
  }
  const Congruence Pattern =
      Congruence::of(std::gcd(A->Pattern.Modulus, Divisor), A->Pattern.Residue);
  if (Op == Operation::Rem)
    return derive(Op, A, constant(Divisor), {1 - Divisor, Divisor - 1},
                  Pattern);
  SmallVector<Term, 8> Rest;
  for (const Term &T : A->Terms)
    if (const Congruence Part = T.Sym->Pattern * Congruence::exactly(T.Factor);
        !Part.fixesRemainderBy(Divisor) || Part.Residue % Divisor != 0)
      Rest.push_back(T);
  const Poly *Inside = make(floorMod(A->Constant, Divisor), Rest);
  if (Inside->Bounds.within({0, Divisor - 1}))
    return Inside;
  return derive(Op, Inside, constant(Divisor), {0, Divisor - 1}, Pattern);
}

const Poly *Algebra::mask(const Poly *A, int64_t Bits) {
  if (Bits == 0)
    return constant(0);
  if (Bits == -1)
    return A;
  if (Bits > 0 && Bits < Range::Max && isMask_64(Bits))
    return remainder(Operation::FloorMod, A, Bits + 1);
  const int64_t Unit = Bits & -static_cast<uint64_t>(Bits);
  if (Unit < 0 || Bits != -Unit)
    return derive(Operation::And, A, constant(Bits),
                  Bits > 0 ? Range{0, Bits} : Range(), Congruence::of(Unit, 0));
  // Rounding a pointer down keeps it a pointer into its region.
  if (Atom *Base = A->base())
    return Base->Pattern.fixesRemainderBy(Unit) &&
                   Base->Pattern.Residue % Unit == 0
               ? add(Base->Alone, mask(subtract(A, Base->Alone), Bits))
               : subtract(A, remainder(Operation::FloorMod, A, Unit));
  return scale(divide(Operation::FloorDiv, A, Unit), Unit);
}

const Poly *Algebra::bitwise(Operation Op, const Poly *A, const Poly *B) {
  if (Op == Operation::And) {
    if (B->isConstant())
      return mask(A, B->Constant);
    Range Bounds;
    for (const Poly *Side : {A, B})
      if (Side->Bounds.Lo >= 0)
        Bounds = Bounds.meet({0, Side->Bounds.Hi});
    return A == B ? A : derive(Op, A, B, Bounds);
  }
  // With no bit in common, both operations are addition.
  for (auto [High, Low] : {std::pair(A, B), std::pair(B, A)}) {
    const uint64_t Known = High->Pattern.Modulus | High->Pattern.Residue;
    const uint64_t Unit = Known ? Known & -Known : Range::Max;
    if (Low->Bounds.Lo >= 0 && static_cast<uint64_t>(Low->Bounds.Hi) < Unit)
      return add(A, B);
  }
  const Range Both = A->Bounds.join(B->Bounds);
  return derive(
      Op, A, B,
      Both.Lo < 0 ? Range()
                  : Range{0, static_cast<int64_t>(NextPowerOf2(Both.Hi) - 1)});
}

const Poly *Algebra::extreme(Operation Op, const Poly *A, const Poly *B) {
  const bool IsMin = Op == Operation::Min;
  if (const Range Apart = subtract(A, B)->Bounds;
      Apart.Hi <= 0 || Apart.Lo >= 0)
    return (Apart.Hi <= 0) == IsMin ? A : B;
  return derive(Op, A, B,
                IsMin ? A->Bounds.least(B->Bounds)
                      : A->Bounds.greatest(B->Bounds),
                A->Pattern.join(B->Pattern));
}

static int64_t fold(Operation Op, int64_t A, int64_t B) {
  switch (Op) {
  case Operation::And:
    return A & B;
  case Operation::Or:
    return A | B;
  case Operation::Xor:
    return A ^ B;
  case Operation::FloorDiv:
    return floorDiv(A, B);
  case Operation::FloorMod:
    return floorMod(A, B);
  case Operation::Div:
    return A / B;
  default:
    return A % B;
  }
}

const Poly *Algebra::apply(Operation Op, const Poly *A, const Poly *B) {
  const std::optional<int64_t> X = A->exactValue(), Y = B->exactValue();
  switch (Op) {
  case Operation::Mul:
    return multiply(A, B);
  case Operation::Min:
  case Operation::Max:
    return extreme(Op, A, B);
  case Operation::Shl:
    if (Y)
      return *Y >= 0 && *Y < 64
                 ? scale(A, static_cast<int64_t>(uint64_t{1} << *Y))
                 : unknown();
    return derive(Op, A, B);
  case Operation::And:
  case Operation::Or:
  case Operation::Xor:
    if (X && Y)
      return constant(fold(Op, *X, *Y));
    return X ? bitwise(Op, B, constant(*X))
             : bitwise(Op, A, Y ? constant(*Y) : B);
  default:
    break;
  }
  const bool IsQuotient = Op == Operation::Div || Op == Operation::FloorDiv;
  if (!Y || *Y <= 0) {
    const bool Natural = A->Bounds.Lo >= 0 && B->Bounds.Lo >= 0;
    if (X == 0)
      return A;
    return derive(Op, A, B, Natural ? Range{0, A->Bounds.Hi} : Range());
  }
  if (X)
    return constant(fold(Op, *X, *Y));
  return IsQuotient ? divide(Op, A, *Y) : remainder(Op, A, *Y);
}

const Poly *
Algebra::substitute(const Poly *P,
                    function_ref<const Poly *(Atom *)> Replacement) {
  const Poly *Sum = constant(P->Constant);
  for (const Term &T : P->Terms) {
    const Poly *Value = T.Sym->Alone;
    if (T.Sym->Kind == Atom::Derived) {
      const Poly *Left = substitute(T.Sym->Left, Replacement);
      const Poly *Right = substitute(T.Sym->Right, Replacement);
      if (Left != T.Sym->Left || Right != T.Sym->Right)
        Value = apply(T.Sym->Op, Left, Right);
    } else if (const Poly *Replaced = Replacement(T.Sym)) {
      Value = Replaced;
    }
    Sum = add(Sum, Value, T.Factor);
  }
  return Sum;
}

} // namespace cuptr::engine
