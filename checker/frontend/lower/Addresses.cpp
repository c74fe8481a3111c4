// Expressions that designate memory.
#include "checker/frontend/lower/FunctionLowering.h"

#include "clang/AST/RecordLayout.h"

using namespace clang;
using cuptr::ir::Op;
using cuptr::ir::Reg;

namespace cuptr::frontend {

/// No instruction needs more than this, whatever the type declares.
constexpr uint32_t WidestAccess = 16;

Reg FunctionLowering::load(Address From, QualType Type, SourceRange Range) {
  const Reg Value = Code.emit(
      {.Kind = Op::Load,
       .Sub = Type.isVolatileQualified(),
       .Align = static_cast<uint16_t>(std::min(From.Align, WidestAccess)),
       .Type = Builder.type(From.BitField ? Context.CharTy : Type),
       .A = From.Pointer},
      Range);
  return From.BitField ? unknown(Type) : Value;
}

void FunctionLowering::store(Address To, Reg Value, QualType Type,
                             SourceRange Range) {
  if (To.BitField)
    Value = unknown(Type = Context.CharTy);
  Code.emit({.Kind = Op::Store,
             .Sub = Type.isVolatileQualified(),
             .Align = static_cast<uint16_t>(std::min(To.Align, WidestAccess)),
             .Type = Builder.type(Type),
             .A = To.Pointer,
             .B = Value},
            Range);
}

Reg FunctionLowering::offset(Reg Pointer, int64_t Bytes) {
  return Bytes ? Code.emit({.Kind = Op::Field, .A = Pointer, .Imm = Bytes})
               : Pointer;
}

Reg FunctionLowering::element(Reg Pointer, Reg Index, QualType Element) {
  const uint64_t Size = Element->isVoidType() ? 1 : Builder.sizeOf(Element);
  if (!Size)
    Index = unknown(Context.getPointerDiffType());
  return Code.emit({.Kind = Op::Index,
                    .A = Pointer,
                    .B = Index,
                    .Imm = std::max<int64_t>(Size, 1)});
}

FunctionLowering::Address FunctionLowering::pointee(Reg Pointer,
                                                    QualType Type) {
  return {Pointer, Builder.alignOf(Type)};
}

FunctionLowering::Address FunctionLowering::local(uint32_t Index,
                                                  QualType Type) {
  return pointee(Code.emit({.Kind = Op::Local, .Ref = Index}), Type);
}

FunctionLowering::Address
FunctionLowering::temporary(QualType Type, SourceRange Range, bool Extended) {
  const uint32_t Index = Code.newLocal(
      {"", Builder.type(Type), Builder.alignOf(Type), Builder.loc(Range)});
  Code.emit({.Kind = Op::Begin, .Ref = Index});
  // What only one arm constructs is left undestroyed, which hides no bug of
  // ours.
  Cleanups.push_back({Index, Conditional ? QualType() : Type, Range, Extended});
  return local(Index, Type);
}

FunctionLowering::Address FunctionLowering::string(const StringLiteral *Text) {
  return {
      Code.emit({.Kind = Op::String, .Ref = Builder.string(Text->getBytes())},
                Text->getSourceRange())};
}

FunctionLowering::Address FunctionLowering::field(Address Object,
                                                  const FieldDecl *Field) {
  const RecordDecl *Record = Field->getParent();
  if (Record->isInvalidDecl() || Field->isInvalidDecl()) {
    forget(Object.Pointer);
    return {unknown(Context.VoidPtrTy)};
  }
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Record);
  const uint64_t Bytes = Layout.getFieldOffset(Field->getFieldIndex()) / 8;
  const QualType Type = Field->getType();
  const uint64_t Natural = Type->isReferenceType() ? 8 : Builder.alignOf(Type);
  // A packed record lowers the alignment of its fields.
  const uint64_t Align = llvm::MinAlign(
      std::min<uint64_t>(
          {Natural, Object.Align,
           static_cast<uint64_t>(Layout.getAlignment().getQuantity())}),
      Bytes);
  return {Code.emit({.Kind = Op::Field,
                     .A = Object.Pointer,
                     .Ref = Builder.member(Field),
                     .Imm = static_cast<int64_t>(Bytes)}),
          Field->isBitField() ? 1 : static_cast<uint32_t>(Align),
          Field->isBitField()};
}

Reg FunctionLowering::adjustToBase(Reg Pointer, const CastExpr *Cast) {
  const bool Down = Cast->getCastKind() == CK_BaseToDerived;
  QualType Derived = Down ? Cast->getType() : Cast->getSubExpr()->getType();
  if (Derived->isPointerType())
    Derived = Derived->getPointeeType();
  const CXXRecordDecl *Class = Derived->getAsCXXRecordDecl();
  int64_t Bytes = 0;
  for (const CXXBaseSpecifier *Base : Cast->path()) {
    if (Base->isVirtual() || !Class || Class->isInvalidDecl()) {
      forget(Pointer);
      return unknown(Context.VoidPtrTy);
    }
    const CXXRecordDecl *Next = Base->getType()->getAsCXXRecordDecl();
    Bytes += Context.getASTRecordLayout(Class)
                 .getBaseClassOffset(Next)
                 .getQuantity();
    Class = Next;
  }
  return offset(Pointer, Down ? -Bytes : Bytes);
}

static std::optional<ir::Builtin> builtinNamed(const ValueDecl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!Variable || !Variable->isFileVarDecl() || Variable->hasInit() ||
      !Variable->getType().isConstQualified() || !D->getIdentifier())
    return std::nullopt;
  return llvm::StringSwitch<std::optional<ir::Builtin>>(D->getName())
      .Case("threadIdx", ir::Builtin::ThreadIdx)
      .Case("blockIdx", ir::Builtin::BlockIdx)
      .Case("blockDim", ir::Builtin::BlockDim)
      .Case("gridDim", ir::Builtin::GridDim)
      .Default(std::nullopt);
}

/// Recognises `threadIdx.x` and its kin, whether the headers make them plain
/// members or properties, and `pageableMemoryAccess`.
std::optional<Reg> FunctionLowering::platformValue(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(E))
    E = Pseudo->getSyntacticForm()->IgnoreParens();
  const Expr *Base = nullptr;
  const NamedDecl *Member = nullptr;
  if (const auto *Property = dyn_cast<MSPropertyRefExpr>(E)) {
    Base = Property->getBaseExpr();
    Member = Property->getPropertyDecl();
  } else if (const auto *Access = dyn_cast<MemberExpr>(E)) {
    Base = Access->getBase();
    Member = Access->getMemberDecl();
  }
  if (!Member || !Member->getIdentifier())
    return std::nullopt;
  auto Emit = [&](ir::Builtin Kind, int64_t Axis) {
    return Code.emit(
        {.Kind = Op::Builtin, .Sub = static_cast<uint8_t>(Kind), .Imm = Axis});
  };
  if (Member->getName() == "pageableMemoryAccess" &&
      Builder.isLibrary(Member)) {
    Builder.Module.QueriesPageableAccess = true;
    return Emit(ir::Builtin::PageableAccess, 0);
  }
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(Base))
    Base = Opaque->getSourceExpr();
  const auto *Name =
      Base ? dyn_cast<DeclRefExpr>(Base->IgnoreParenImpCasts()) : nullptr;
  const size_t Axis = StringRef("xyz").find(Member->getName());
  if (std::optional<ir::Builtin> Kind =
          Name ? builtinNamed(Name->getDecl()) : std::nullopt;
      Kind && Axis != StringRef::npos)
    return Emit(*Kind, static_cast<int64_t>(Axis));
  return std::nullopt;
}

FunctionLowering::Address FunctionLowering::variable(const ValueDecl *Variable,
                                                     SourceRange Range) {
  const QualType Type = Variable->getType();
  auto Named = [&](Address Storage, QualType Stored) {
    return Stored->isReferenceType()
               ? pointee(load(Storage, Stored, Range), Stored->getPointeeType())
               : Storage;
  };
  if (const FieldDecl *Capture = Captures.lookup(Variable))
    return Named(field({Self, 8}, Capture), Capture->getType());
  if (auto *Known = Locals.find(Variable); Known != Locals.end())
    return Named(local(Known->second, Type), Type);
  if (auto *Known = Provided.find(Variable); Known != Provided.end())
    return pointee(Known->second, Type);
  if (const auto *Function = dyn_cast<FunctionDecl>(Variable))
    return {Code.emit({.Kind = Op::Global, .Ref = Builder.symbol(Function)},
                      Range)};
  if (const auto *Binding = dyn_cast<BindingDecl>(Variable);
      Binding && Binding->getBinding())
    return address(Binding->getBinding());
  if (std::optional<ir::Builtin> Kind = builtinNamed(Variable);
      Kind && Builder.sizeOf(Type) == 12) {
    const Address Copy = temporary(Type, Range);
    for (int64_t Axis = 0; Axis < 3; ++Axis)
      store({offset(Copy.Pointer, 4 * Axis)},
            Code.emit({.Kind = Op::Builtin,
                       .Sub = static_cast<uint8_t>(*Kind),
                       .Imm = Axis}),
            Context.UnsignedIntTy, {});
    return Copy;
  }
  if (const auto *Global = dyn_cast<VarDecl>(Variable);
      Global && Global->hasGlobalStorage())
    return Named(
        pointee(Code.emit({.Kind = Op::Global, .Ref = Builder.symbol(Global)},
                          Range),
                Type),
        Type);
  return {unknown(Context.VoidPtrTy)};
}

FunctionLowering::Address FunctionLowering::memberOf(const MemberExpr *Member) {
  const Expr *Base = Member->getBase();
  const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
  if (!Field) {
    discard(Base);
    return variable(Member->getMemberDecl(), Member->getSourceRange());
  }
  const QualType Record =
      Member->isArrow() ? Base->getType()->getPointeeType() : Base->getType();
  const Address Object =
      Member->isArrow() ? pointee(scalar(Base), Record) : address(Base);
  const Address Result = field(Object, Field);
  // nvcc merges accesses to two components of a vector into one wide access.
  if (Object.Align > Result.Align && Builder.isLibrary(Field) &&
      Builder.sizeOf(Record) == Object.Align &&
      (Member->isArrow() || isa<ArraySubscriptExpr>(Base->IgnoreParens())) &&
      Current &&
      (Current->hasAttr<CUDAGlobalAttr>() ||
       Current->hasAttr<CUDADeviceAttr>())) {
    llvm::FoldingSetNodeID Text;
    Base->Profile(Text, Context, /*Canonical=*/true);
    if (Components.try_emplace(Text.ComputeHash() >> 1, Field).first->second !=
        Field)
      load({Object.Pointer,
            std::min<uint32_t>(Object.Align,
                               2 * Builder.alignOf(Field->getType()))},
           Record, Base->getSourceRange());
  }
  const QualType Type = Field->getType();
  return Type->isReferenceType()
             ? pointee(load(Result, Type, Member->getSourceRange()),
                       Type->getPointeeType())
             : Result;
}

FunctionLowering::Address FunctionLowering::address(const Expr *E) {
  E = skipWrappers(E);
  const QualType Type = E->getType();
  const SourceRange Range = E->getSourceRange();
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return variable(Name->getDecl(), Range);
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return memberOf(Member);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->getOpcode() == UO_Deref)
    return pointee(scalar(Unary->getSubExpr()), Type);
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(E);
      Opaque && Shared.contains(Opaque))
    return pointee(Shared[Opaque], Type);
  if (!E->isGLValue()) {
    const Address Result = temporary(Type, Range);
    initialize(Result, Type, E);
    return Result;
  }

  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E);
      Subscript && Subscript->getBase()->getType()->isPointerType()) {
    const Expr *Base = Subscript->getBase();
    // An array in a packed record is no more aligned than the record.
    const auto *Decay = dyn_cast<ImplicitCastExpr>(Base);
    const Address Array =
        Decay && Decay->getCastKind() == CK_ArrayToPointerDecay
            ? address(Decay->getSubExpr())
            : pointee(scalar(Base), Type);
    return {element(Array.Pointer, scalar(Subscript->getIdx()), Type),
            std::min(Array.Align, Builder.alignOf(Type))};
  }
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return pointee(call(Call, {}), Type);
  if (const auto *Materialized = dyn_cast<MaterializeTemporaryExpr>(E);
      Materialized && Materialized->getStorageDuration() <= SD_Automatic) {
    const Expr *Value = Materialized->getSubExpr();
    const Address Result =
        temporary(Value->getType(), Range,
                  Materialized->getStorageDuration() == SD_Automatic);
    initialize(Result, Value->getType(), Value);
    return Result;
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(E);
      Literal && !Literal->isFileScope()) {
    const Address Result = temporary(Type, Range, /*Extended=*/true);
    initialize(Result, Type, Literal->getInitializer());
    return Result;
  }
  if (const auto *Predefined = dyn_cast<PredefinedExpr>(E);
      Predefined && Predefined->getFunctionName())
    E = Predefined->getFunctionName();
  if (const auto *Text = dyn_cast<StringLiteral>(E))
    return string(Text);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return pointee(select(Choice, Context.VoidPtrTy,
                          [&](const Expr *Arm) { return operand(Arm); }),
                   Type);
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->isIncrementDecrementOp())
    return assign(E).first;
  if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->isAssignmentOp())
      return assign(E).first;
    if (Binary->isPtrMemOp())
      return memberThrough(Binary);
    if (Binary->isCommaOp()) {
      discard(Binary->getLHS());
      return address(Binary->getRHS());
    }
  }
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    const Expr *Sub = Cast->getSubExpr();
    switch (Cast->getCastKind()) {
    case CK_NoOp:
    case CK_UserDefinedConversion:
    case CK_ConstructorConversion:
      return address(Sub);
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
    case CK_BaseToDerived:
      return pointee(adjustToBase(address(Sub).Pointer, Cast), Type);
    case CK_LValueBitCast:
      return pointee(convert(address(Sub).Pointer,
                             Context.getPointerType(Sub->getType()),
                             Context.getPointerType(Type), Range),
                     Type);
    default:
      break;
    }
  }
  opaque(E);
  return {unknown(Context.VoidPtrTy)};
}

} // namespace cuptr::frontend
