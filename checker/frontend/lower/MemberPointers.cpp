// A pointer to a data member is its offset, or -1 for null. A pointer to a
// method is the function's address, or unknown if the call needs more.
#include "checker/frontend/lower/FunctionLowering.h"

#include "clang/AST/RecordLayout.h"

using namespace clang;
using cuptr::ir::Op;
using cuptr::ir::Reg;

namespace cuptr::frontend {

Reg FunctionLowering::pointerToMember(const UnaryOperator *AddressOf) {
  const QualType Type = AddressOf->getType();
  const auto *Name =
      dyn_cast<DeclRefExpr>(AddressOf->getSubExpr()->IgnoreParens());
  const ValueDecl *Member = Name ? Name->getDecl() : nullptr;
  if (!Member || Member->isInvalidDecl() ||
      cast<Decl>(Member->getDeclContext())->isInvalidDecl())
    return unknown(Type);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Member))
    return Method->isVirtual()
               ? unknown(Type)
               : variable(Method, AddressOf->getSourceRange()).Pointer;
  // Code that does not name the member can write it from now on.
  const auto *Nested = dyn_cast<IndirectFieldDecl>(Member);
  if (const uint32_t Named = Builder.member(Nested ? Nested->getAnonField()
                                                   : cast<FieldDecl>(Member));
      Named != ir::None && !Member->getType()->isArithmeticType())
    Builder.Module.UnreadNames.push_back(
        {Builder.Module.Members[Named].Name,
         Builder.loc(AddressOf->getSourceRange())});
  return constant(static_cast<int64_t>(Context.getFieldOffset(Member) / 8),
                  Type);
}

Reg FunctionLowering::memberPointerCast(const CastExpr *Cast) {
  const QualType Type = Cast->getType(), From = Cast->getSubExpr()->getType();
  auto Null = [&](QualType Of) {
    return constant(Of->isMemberDataPointerType() ? -1 : 0, Of);
  };
  if (Cast->getCastKind() == CK_NullToMemberPointer)
    return Null(Type);
  const Reg Value = scalar(Cast->getSubExpr());
  if (Cast->getCastKind() == CK_MemberPointerToBoolean)
    return compare(ir::Predicate::Ne, Value, Null(From), From);
  // The value stays the same if the base class starts the derived one.
  const CXXRecordDecl *Class =
      (Cast->getCastKind() == CK_BaseToDerivedMemberPointer ? Type : From)
          ->castAs<MemberPointerType>()
          ->getMostRecentCXXRecordDecl();
  for (const CXXBaseSpecifier *Base : Cast->path()) {
    const CXXRecordDecl *Next = Base->getType()->getAsCXXRecordDecl();
    if (Class->isInvalidDecl() || Base->isVirtual() ||
        !Context.getASTRecordLayout(Class).getBaseClassOffset(Next).isZero()) {
      if (Type->isMemberFunctionPointerType())
        forget(Value);
      return unknown(Type);
    }
    Class = Next;
  }
  return Value;
}

FunctionLowering::Address
FunctionLowering::memberThrough(const BinaryOperator *Access) {
  const Reg Object = operand(Access->getLHS());
  const Reg Offset = scalar(Access->getRHS());
  return {Code.emit(
      {.Kind = Op::Index, .Sub = 1, .A = Object, .B = Offset, .Imm = 1})};
}

} // namespace cuptr::frontend
