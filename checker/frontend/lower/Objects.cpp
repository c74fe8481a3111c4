// Construction, copying and destruction of records and arrays.
#include "checker/frontend/lower/FunctionLowering.h"

#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using cuptr::ir::Op;
using cuptr::ir::Reg;

namespace cuptr::frontend {

/// Longer tables of plain numbers are not worth following.
constexpr size_t LongestNumberTable = 64;

bool FunctionLowering::isObject(QualType Type) {
  return !Type.isNull() && (Type->isRecordType() || Type->isArrayType());
}

void FunctionLowering::copy(Address To, Address From, QualType Type,
                            SourceRange Range) {
  const uint64_t Size = Builder.sizeOf(Type);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Size)
    return forget(To.Pointer);
  if (Class && Class->isEmpty())
    return;
  // A base class's tail padding may hold the fields of a derived one.
  const int64_t Bytes =
      Context.getTypeInfoDataSizeInChars(Type).Width.getQuantity();
  Code.emit({.Kind = Op::Copy,
             .Align = static_cast<uint16_t>(std::min(To.Align, 16U)),
             .Type = Builder.type(Type),
             .A = To.Pointer,
             .B = From.Pointer,
             .Ref = std::min(From.Align, 16U),
             .Imm = Bytes},
            Range);
}

void FunctionLowering::zero(Address Object, QualType Type, SourceRange Range) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (const uint64_t Size = Builder.sizeOf(Type);
      Size && !(Class && Class->isEmpty()))
    Code.emit({.Kind = Op::Zero,
               .A = Object.Pointer,
               .Imm = static_cast<int64_t>(Size)},
              Range);
}

void FunctionLowering::countedLoop(Reg From, Reg Count,
                                   llvm::function_ref<void(Reg)> Body) {
  const QualType Type = Context.getPointerDiffType();
  const Label Head = Code.newLabel(), Inside = Code.newLabel();
  const Label Done = Code.newLabel();
  const Address Counter = temporary(Type, {});
  store(Counter, From, Type, {});
  Code.place(Head);
  const Reg Index = load(Counter, Type, {});
  Code.branch(compare(ir::Predicate::Lt, Index, Count, Type), Inside, Done);
  Code.place(Inside);
  fullExpression([&] { Body(Index); });
  store(Counter, arithmetic(BO_Add, Index, Type, constant(1, Type), Type, Type),
        Type, {});
  Code.jump(Head);
  Code.place(Done);
}

void FunctionLowering::destroy(Reg Object, QualType Type, SourceRange Range) {
  if (ModuleBuilder::isBroken(Type))
    return;
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type)) {
    const QualType Element = Array->getElementType();
    return fullExpression([&] {
      countedLoop(constant(0, Context.LongTy),
                  constant(Array->getSExtSize(), Context.LongTy),
                  [&](Reg Index) {
                    destroy(element(Object, Index, Element), Element, Range);
                  });
    });
  }
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (const CXXDestructorDecl *Destructor =
          Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
      Destructor && !Destructor->isTrivial())
    emitCall(Destructor, argument(Object, Destructor->getThisType(), Range),
             Range);
}

void FunctionLowering::initialize(Address Into, QualType Type,
                                  const Expr *Init) {
  if (isObject(Type))
    return initializeObject(Into, Init);
  store(Into, Type->isReferenceType() ? address(Init).Pointer : scalar(Init),
        Type, Init->getSourceRange());
}

static bool isZeroFiller(const Expr *Filler) {
  return !Filler || isa<ImplicitValueInitExpr>(Filler);
}

void FunctionLowering::initializeArray(Address Into, QualType Element,
                                       Reg Count, ArrayRef<Expr *> Inits,
                                       const Expr *Filler) {
  auto At = [&](Reg Index) {
    return Address{element(Into.Pointer, Index, Element), 1};
  };
  const bool Numbers = !Context.getBaseElementType(Element)->isPointerType() &&
                       Element.isTriviallyCopyableType(Context);
  if (Numbers && Inits.size() > LongestNumberTable)
    return forget(Into.Pointer);
  for (auto [Index, Init] : llvm::enumerate(Inits))
    if (!isZeroFiller(Init))
      initialize(At(constant(static_cast<int64_t>(Index), Context.LongTy)),
                 Element, Init);
  if (!isZeroFiller(Filler))
    countedLoop(constant(static_cast<int64_t>(Inits.size()), Context.LongTy),
                Count,
                [&](Reg Index) { initialize(At(Index), Element, Filler); });
}

void FunctionLowering::initializeList(Address Into, QualType Type,
                                      ArrayRef<Expr *> Inits,
                                      const Expr *Filler,
                                      const FieldDecl *UnionField,
                                      SourceRange Range) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type)) {
    if (Inits.size() == 1 &&
        isa<StringLiteral>(Inits[0]->IgnoreParenImpCasts()) &&
        Array->getElementType()->isAnyCharacterType())
      return initializeObject(Into, Inits[0]);
    if (Filler || llvm::any_of(Inits, isZeroFiller) || Inits.empty())
      zero(Into, Type, Range);
    return initializeArray(Into, Array->getElementType(),
                           constant(Array->getSExtSize(), Context.LongTy),
                           Inits, Filler);
  }
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || Record->isInvalidDecl())
    return forget(Into.Pointer);
  if (Record->isUnion())
    zero(Into, Type, Range);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Inits.empty())
        initializeObject(
            {offset(Into.Pointer, Context.getASTRecordLayout(Class)
                                      .getBaseClassOffset(
                                          Base.getType()->getAsCXXRecordDecl())
                                      .getQuantity())},
            Inits.consume_front());
  for (const FieldDecl *Field : Record->fields()) {
    if (Field->isUnnamedBitField() ||
        (Record->isUnion() && Field != UnionField))
      continue;
    const Address Member = field(Into, Field);
    if (Inits.empty()) {
      zero(Member, Field->getType(), Range);
      continue;
    }
    const Expr *Init = Inits.consume_front();
    const llvm::SaveAndRestore This(Initialized, isa<CXXDefaultInitExpr>(Init)
                                                     ? Into.Pointer
                                                     : Initialized);
    initialize(Member, Field->getType(), Init);
  }
}

void FunctionLowering::construct(Address Into,
                                 const CXXConstructExpr *Construct) {
  const CXXConstructorDecl *Constructor = Construct->getConstructor();
  const QualType Type = Construct->getType();
  const SourceRange Range = Construct->getSourceRange();
  if (Construct->isElidable())
    if (const auto *Source = dyn_cast<MaterializeTemporaryExpr>(
            Construct->getArg(0)->IgnoreParenNoopCasts(Context)))
      return initializeObject(Into, Source->getSubExpr());
  if (Construct->requiresZeroInitialization())
    zero(Into, Type, Range);
  if (Constructor->isTrivial() ||
      (Constructor->getParent()->isUnion() && Constructor->isDefaulted())) {
    if (Construct->getNumArgs() == 1)
      copy(Into, address(Construct->getArg(0)), Type, Range);
    return;
  }
  auto Call = [&](Reg Object) {
    Arguments Given{argument(Object, Constructor->getThisType(), Range)};
    Given[0].Lowered.Extent = Builder.sizeOf(Context.getBaseElementType(Type));
    for (const Expr *Value : Construct->arguments())
      Given.push_back(argument(Value));
    emitCall(Constructor, Given, Range);
  };
  const ConstantArrayType *Array = Context.getAsConstantArrayType(Type);
  if (!Array)
    return Call(Into.Pointer);
  countedLoop(
      constant(0, Context.LongTy),
      constant(
          static_cast<int64_t>(Context.getConstantArrayElementCount(Array)),
          Context.LongTy),
      [&](Reg Index) {
        Call(element(Into.Pointer, Index, Context.getBaseElementType(Type)));
      });
}

void FunctionLowering::closure(Address Into, const LambdaExpr *Lambda) {
  for (auto [Field, Init] :
       llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
    if (Init)
      initialize(field(Into, Field), Field->getType(), Init);
  if (!Lambda->isGenericLambda())
    Builder.symbol(Lambda->getCallOperator());
}

void FunctionLowering::initializeObject(Address Into, const Expr *Init) {
  Init = skipWrappers(Init);
  const QualType Type = Init->getType();
  const SourceRange Range = Init->getSourceRange();
  if (const auto *Text = dyn_cast<StringLiteral>(Init))
    return copy(Into, string(Text), Type, Range);
  const auto *Opaque = dyn_cast<OpaqueValueExpr>(Init);
  if (Init->isGLValue() || isa<MemberExpr>(Init) || Shared.contains(Opaque))
    return copy(Into, address(Init), Type, Range);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init))
    return construct(Into, Construct);
  if (const auto *List = dyn_cast<InitListExpr>(Init))
    return initializeList(Into, Type, List->inits(), List->getArrayFiller(),
                          List->getInitializedFieldInUnion(), Range);
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(Init))
    return initializeList(Into, Type, List->getInitExprs(),
                          List->getArrayFiller(),
                          List->getInitializedFieldInUnion(), Range);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Init))
    return closure(Into, Lambda);
  if (const auto *Call = dyn_cast<CallExpr>(Init))
    return void(call(Call, Into));
  if (const auto *Block = dyn_cast<StmtExpr>(Init))
    return void(statementExpression(Block, Into));
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Init))
    return initializeObject(Into, Literal->getInitializer());
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Init))
    return zero(Into, Type, Range);
  if (const auto *Cast = dyn_cast<CastExpr>(Init);
      Cast &&
      llvm::is_contained({CK_NoOp, CK_LValueToRValue, CK_ConstructorConversion,
                          CK_UserDefinedConversion},
                         Cast->getCastKind()))
    return initializeObject(Into, Cast->getSubExpr());
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Init))
    return void(select(Choice, {}, [&](const Expr *Arm) {
      initializeObject(Into, Arm);
      return ir::None;
    }));
  if (const auto *Binary = dyn_cast<BinaryOperator>(Init)) {
    if (Binary->isAssignmentOp())
      return copy(Into, assign(Binary).first, Type, Range);
    if (Binary->isCommaOp()) {
      discard(Binary->getLHS());
      return initializeObject(Into, Binary->getRHS());
    }
  }
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(Init)) {
    const Expr *Items = List->getSubExpr();
    store({Into.Pointer}, address(Items).Pointer, Context.VoidPtrTy, {});
    return store(
        {offset(Into.Pointer, 8)},
        constant(
            Context.getAsConstantArrayType(Items->getType())->getSExtSize(),
            Context.getSizeType()),
        Context.getSizeType(), {});
  }
  if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(Init)) {
    const Address Source = address(Loop->getCommonExpr()->getSourceExpr());
    if (Type.isTriviallyCopyableType(Context))
      return copy(Into, Source, Type, Range);
    Shared[Loop->getCommonExpr()] = Source.Pointer;
    const QualType Element = Loop->getSubExpr()->getType();
    return countedLoop(
        constant(0, Context.LongTy),
        constant(Loop->getArraySize().getSExtValue(), Context.LongTy),
        [&](Reg Index) {
          const llvm::SaveAndRestore Counter(ArrayIndex, Index);
          initialize({element(Into.Pointer, Index, Element)}, Element,
                     Loop->getSubExpr());
        });
  }
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Init)) {
    Arguments Given{
        argument(Into.Pointer, Context.getPointerType(Type), Range)};
    for (const ParmVarDecl *Parameter : Current->parameters()) {
      const QualType Declared = Parameter->getType();
      const Address Where = variable(Parameter, Range);
      Given.push_back(argument(isObject(Declared) || Declared->isReferenceType()
                                   ? Where.Pointer
                                   : load(Where, Declared, Range),
                               Declared, Range));
    }
    return void(emitCall(Inherited->getConstructor(), Given, Range));
  }
  opaque(Init);
  forget(Into.Pointer);
}

Reg FunctionLowering::newExpression(const CXXNewExpr *New) {
  const QualType Element = New->getAllocatedType();
  const QualType Size = Context.getSizeType();
  const SourceRange Range = New->getSourceRange();
  const std::optional<const Expr *> Length = New->getArraySize();
  const Reg Count = Length && *Length ? scalar(*Length) : constant(1, Size);
  const FunctionDecl *Allocator = New->getOperatorNew();
  Reg Object = ir::None;
  if (Allocator->isReservedGlobalPlacementOperator()) {
    Object = convert(scalar(New->getPlacementArg(0)), Context.VoidPtrTy,
                     New->getType(), Range);
  } else {
    const uint64_t Bytes = Builder.sizeOf(Element);
    Arguments Given{
        argument(arithmetic(BO_Mul, Count, Size,
                            Bytes ? constant(static_cast<int64_t>(Bytes), Size)
                                  : unknown(Size),
                            Size, Size),
                 Size, Range)};
    if (New->passAlignment())
      Given.push_back(
          argument(constant(Builder.alignOf(Element), Size), Size, Range));
    for (const Expr *Extra : New->placement_arguments())
      Given.push_back(argument(Extra));
    Object = emitCall(Allocator, Given, Range);
  }
  const Expr *Init = New->getInitializer();
  if (!Init)
    return Object;
  if (!New->isArray()) {
    initialize(pointee(Object, Element), Element, Init);
    return Object;
  }
  Init = skipWrappers(Init);
  const auto *Construct = dyn_cast<CXXConstructExpr>(Init);
  const auto *List = dyn_cast<InitListExpr>(Init);
  if (List && !List->isStringLiteralInit()) {
    zero({Object}, List->getType(), Range);
    initializeArray({Object}, Element, Count, List->inits(),
                    List->getArrayFiller());
  } else if (!Construct) {
    forget(Object);
  } else if (Construct->getType()->isConstantArrayType()) {
    construct({Object}, Construct);
  } else if (!Construct->getConstructor()->isTrivial()) {
    countedLoop(constant(0, Size), Count, [&](Reg Index) {
      construct({element(Object, Index, Element)}, Construct);
    });
  }
  return Object;
}

void FunctionLowering::deleteExpression(const CXXDeleteExpr *Delete) {
  const Argument Pointer = argument(Delete->getArgument());
  const Reg Object = Pointer.Lowered.Value;
  const QualType Type = Delete->getDestroyedType();
  const SourceRange Range = Delete->getSourceRange();
  const Label Release = Code.newLabel(), Done = Code.newLabel();
  Code.branch(Object, Release, Done);
  Code.place(Release);
  const CXXRecordDecl *Class =
      Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  const bool Virtual = Destructor && Destructor->isVirtual();
  if (Destructor && !Destructor->isTrivial() && !Delete->isArrayForm())
    emitCall(Destructor, Pointer, Range, ir::None, Virtual);
  // After a virtual destructor, the dynamic class chooses the release.
  if (const FunctionDecl *Releaser = Delete->getOperatorDelete();
      Releaser && (!Virtual || isa<CXXMethodDecl>(Releaser)))
    emitCall(Releaser, Pointer, Range);
  Code.place(Done);
}

} // namespace cuptr::frontend
