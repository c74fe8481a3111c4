#include "checker/engine/exec/Arithmetic.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;
using cuptr::ir::BinaryOp;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

static const Value *concrete(Values &Make, const Value *V, TypeRef Type) {
  return V->isOpaque() ? Make.unknown(Scalar::of(Type)) : V;
}

/// Constants wrap exactly. Symbolic values are taken to fit 32 bits or more.
static const Poly *fit(const Poly *P, TypeRef Type, Algebra &Math) {
  const unsigned Bits = 8 * Type->Size;
  if (Bits >= 64 || Bits == 0 || !Type.is(TypeKind::Int))
    return P;
  const Range Fits = Type->Signed
                         ? Range{minIntN(Bits), maxIntN(Bits)}
                         : Range{0, static_cast<int64_t>(maxUIntN(Bits))};
  if (P->Bounds.within(Fits))
    return P;
  if (P->isConstant())
    return Math.constant(Type->Signed ? SignExtend64(P->Constant, Bits)
                                      : P->Constant & Fits.Hi);
  if (Bits >= 32)
    return P;
  return Type->Signed ? Math.unknown(Fits)
                      : Math.apply(Operation::And, P, Math.constant(Fits.Hi));
}

const Value *convert(Values &Make, Guard Path, const Value *V, TypeRef To) {
  if (V->isOpaque())
    return V;
  // Whole numbers are the only floating-point values that are followed.
  if (To.is(TypeKind::Float))
    return all_of(V->Alternatives,
                  [](const Alternative &A) { return A.Number->isConstant(); })
               ? V
               : Values::opaque();
  if (V->only() && fit(V->only(), To, Make.Math) == V->only())
    return V;
  return Make.combine(
      V, Make.constant(0), Path,
      [&](const Poly *P, const Poly *) { return fit(P, To, Make.Math); });
}

static const Poly *calculate(BinaryOp Op, const Poly *A, const Poly *B,
                             bool Signed, Algebra &Math) {
  // Above the signed range, only constants are exact.
  if (!Signed &&
      (Op == BinaryOp::Div || Op == BinaryOp::Rem || Op == BinaryOp::Shr) &&
      (A->Bounds.Hi < 0 || B->Bounds.Hi < 0))
    return Math.unknown(Range::from(0));
  switch (Op) {
  case BinaryOp::Add:
    return Math.add(A, B);
  case BinaryOp::Sub:
    return Math.subtract(A, B);
  case BinaryOp::Mul:
    return Math.apply(Operation::Mul, A, B);
  case BinaryOp::Div:
    return Math.apply(Signed ? Operation::Div : Operation::FloorDiv, A, B);
  case BinaryOp::Rem:
    return Math.apply(Signed ? Operation::Rem : Operation::FloorMod, A, B);
  case BinaryOp::Shl:
    return Math.apply(Operation::Shl, A, B);
  case BinaryOp::Shr:
    return Math.apply(Operation::FloorDiv, A,
                      Math.apply(Operation::Shl, Math.constant(1), B));
  case BinaryOp::And:
    return Math.apply(Operation::And, A, B);
  case BinaryOp::Or:
    return Math.apply(Operation::Or, A, B);
  case BinaryOp::Xor:
    return Math.apply(Operation::Xor, A, B);
  }
  return Math.unknown();
}

/// `threadIdx.x + j` converts a negative j to a large unsigned number, and
/// counts on the sum to wrap. A number that is far from wrapping is a hash's.
static const Poly *asOffset(const Poly *P, Algebra &Math) {
  constexpr int64_t Wrap = int64_t{1} << 32, Farthest = 1 << 24;
  return P->isConstant() && P->Constant < Wrap && P->Constant >= Wrap - Farthest
             ? Math.constant(P->Constant - Wrap)
             : P;
}

const Value *binary(Values &Make, Guard Path, BinaryOp Op, const Value *A,
                    const Value *B, TypeRef Type) {
  if (A->isOpaque() && B->isOpaque())
    return A;
  return Make.combine(concrete(Make, A, Type), concrete(Make, B, Type), Path,
                      [&](const Poly *X, const Poly *Y) {
                        // `~15u` clears the low bits of a value that is taken
                        // to fit.
                        if (Op == BinaryOp::And && Type->Size == 4 &&
                            Y->isConstant() && !X->isConstant() &&
                            isPowerOf2_32(-static_cast<uint32_t>(Y->Constant)))
                          Y = Make.Math.constant(
                              static_cast<int32_t>(Y->Constant));
                        if (Op <= BinaryOp::Mul && Type->Size == 4 &&
                            X->isConstant() != Y->isConstant()) {
                          X = asOffset(X, Make.Math);
                          Y = asOffset(Y, Make.Math);
                        }
                        return fit(calculate(Op, X, Y, Type->Signed, Make.Math),
                                   Type, Make.Math);
                      });
}

/// Whether an unsigned number is a difference that is meant to wrap, as one of
/// indices is. A difference of sizes is taken not to.
static bool mayWrapBelowZero(const Poly *P) {
  bool OfIndex = false;
  P->forEachAtom([&](const Atom *Sym) { OfIndex |= Sym->Kind == Atom::Index; });
  if (P->Bounds.Lo >= 0)
    return false;
  if (!OfIndex)
    return P->Constant < 0 && P->Bounds.Lo >= P->Constant;
  return P->Constant < 0 ||
         any_of(P->Terms, [](const Term &T) { return T.Factor < 0; });
}

Guard compare(Values &Make, ir::Predicate Test, const Value *A, const Value *B,
              TypeRef Type) {
  Guards &Logic = Make.Logic;
  Algebra &Math = Make.Math;
  const bool Unsigned = Type.is(TypeKind::Int) && !Type->Signed;
  const bool IsEquality =
      Test == ir::Predicate::Eq || Test == ir::Predicate::Ne;
  return Make.test(A, B, [&](const Poly *X, const Poly *Y) {
    const bool Constants = X->isConstant() && Y->isConstant();
    // Values such as `npos` are stored as negative numbers.
    for (const Poly **Side : {&X, &Y})
      if (Unsigned && (*Side)->isConstant() && (*Side)->Constant < 0)
        *Side =
            Math.constant(std::max<int64_t>((*Side)->Constant, Range::Min / 4) +
                          Range::Max / 2);
    const Poly *Difference = Math.subtract(X, Y);
    if (IsEquality) {
      const Guard Equal = Logic.isZero(Difference);
      return Test == ir::Predicate::Eq ? Equal : Logic.negate(Equal);
    }
    if (Constants)
      return X->Constant < Y->Constant || (Test == ir::Predicate::Le && X == Y)
                 ? Always
                 : Never;
    if (Type.is(TypeKind::Float))
      return Logic.unknown();
    const Guard Below =
        Logic.isAtMostZero(Math.add(Difference, Test == ir::Predicate::Lt));
    // `i - 4u < 8u` also tests that i is at least 4.
    auto IsWrapped = [&](const Poly *P) {
      return Unsigned && mayWrapBelowZero(P)
                 ? Logic.isAtMostZero(Math.add(P, 1))
                 : Never;
    };
    return Logic.both(Logic.either(Below, IsWrapped(Y)),
                      Logic.negate(IsWrapped(X)));
  });
}

} // namespace cuptr::engine
