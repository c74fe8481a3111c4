#include "runtime-validation/rewriter/Placer.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace cuptr::validation {

static StringRef nameOf(Reading::Role Is) {
  static constexpr llvm::StringLiteral Names[] = {
      "Pointer", "Pointer", "Pointer", "Pointer",  "Width",
      "Rows",    "Pitch",   "Offset",  "Kind",     "Kernel",
      "Params",  "Extra",   "Handle",  "Receiver", "Rival"};
  static_assert(std::size(Names) == Reading::Rival + 1);
  return Names[Is];
}

bool pointsTo(QualType Type, StringRef Tag) {
  const RecordDecl *Record = Type->isPointerType()
                                 ? Type->getPointeeType()->getAsRecordDecl()
                                 : nullptr;
  return Record && Record->getName() == Tag;
}

bool isOfGraph(const Expr *Argument) {
  return pointsTo(Argument->getType(), "CUgraph_st") ||
         pointsTo(Argument->getType(), "CUgraphNode_st");
}

bool Placer::wrap(const Expr *E, StringRef Probe, StringRef Arguments,
                  Insertion::Layer Depth) {
  const Expr *Written = E->IgnoreImplicit();
  const auto *This = dyn_cast<CXXThisExpr>(Written);
  const auto *Arrow = dyn_cast<CXXOperatorCallExpr>(Written);
  StringRef Unwritten;
  if (Arrow && Arrow->getOperator() == OO_Arrow) {
    E = Arrow->getArg(0);
    Unwritten = ".operator->()";
  }
  if (isa<CXXDefaultArgExpr, InitListExpr>(Written))
    return false;
  const std::optional<Syntax::Stretch> Text = Tree.textOf(E->getSourceRange());
  if (!Text)
    return false;

  const std::string Claim = Text->FirstLine
                                ? formatv("CUPTR_ON_LINES({0}, {1}, {2})", Id,
                                          Text->FirstLine, Text->LastLine)
                                : std::to_string(Id);
  Insertion Next = Text->Where;
  Next.Depth = Depth;
  Next.Before = formatv("CUPTR_{0}({1}, {2}{3}", Probe, Claim, Arguments,
                        Arguments.empty() ? "" : ", ");
  // An implicit `this` stands at the name of its member.
  if (This && This->isImplicit())
    Next.Before += "this)->";
  else
    Next.After = (Unwritten + ")").str();
  Insertions.push_back(std::move(Next));
  return true;
}

/// The object that E loads from or stores to, if E is such an access.
static const Expr *accessedBy(const Expr *E, bool Writes) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(E);
      Binary && Binary->isAssignmentOp())
    return Writes || Binary->isCompoundAssignmentOp() ? Binary->getLHS()
           : E->getType()->isRecordType() ? Binary->getRHS()->IgnoreImpCasts()
                                          : nullptr;
  if (const auto *Unary = dyn_cast<UnaryOperator>(E);
      Unary && Unary->isIncrementDecrementOp())
    return Unary->getSubExpr();
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E);
      Call && Call->getOperator() == OO_Equal)
    return Call->getArg(Writes ? 0 : 1);
  if (Writes)
    return nullptr;
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->getConstructor()->isCopyOrMoveConstructor())
    return Copy->getArg(0);
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(E);
      Cast && Cast->getCastKind() == CK_LValueToRValue)
    return Cast->getSubExpr();
  return nullptr;
}

/// No reference binds to a bit-field, or keeps a member's packing. The object
/// around such a member is in the same memory, and stands in for it.
static const Expr *packedContainerOf(const Expr *Part) {
  Part = Part->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Part)) {
    const Expr *Base = Element->getBase()->IgnoreParenImpCasts();
    return Base->getType()->isArrayType() ? packedContainerOf(Base) : nullptr;
  }
  const auto *Member = dyn_cast<MemberExpr>(Part);
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  if (!Field)
    return nullptr;
  if (const Expr *Outer =
          Member->isArrow() ? nullptr : packedContainerOf(Member->getBase()))
    return Outer;
  const RecordDecl *Record = Field->getParent();
  const bool Packed = Field->isBitField() || Field->hasAttr<PackedAttr>() ||
                      Record->hasAttr<PackedAttr>() ||
                      Record->hasAttr<MaxFieldAlignmentAttr>();
  return Packed ? Member->getBase() : nullptr;
}

/// A variable of the device's has no place in device code but its uses, so the
/// access has to name it.
bool Placer::namedVariable(const Expr *Object) {
  const std::optional<Syntax::Declaration> Found =
      Of.Declarations.empty() ? std::nullopt
                              : Tree.declarationAt(Of.Declarations[0]);
  const auto *Variable = Found ? dyn_cast<VarDecl>(Found->Declared) : nullptr;
  if (!Variable || Variable->isLocalVarDeclOrParm())
    return true;
  const SourceManager &Sources = Tree.Context.getSourceManager();
  return llvm::any_of(Tree.usesOf(*Variable), [&](const Expr *Use) {
    return Sources.isPointWithin(Use->getBeginLoc(), Object->getBeginLoc(),
                                 Object->getEndLoc()) &&
           wrap(Use, "WITHIN", Variable->getName());
  });
}

bool Placer::access() {
  What.Operand = "the address";
  const std::vector<const Expr *> Candidates = Tree.expressionsAt(Of.Event);
  const Expr *Object = nullptr;
  for (const Expr *E : Candidates)
    Object = Object ? Object : accessedBy(E, What.Writes);
  for (const Expr *E : Candidates)
    Object = !Object && E->isGLValue() ? E : Object;
  if (!Object || !Object->isGLValue())
    return false;

  if (What.Says == Property::OutOfBounds && !namedVariable(Object))
    return false;
  const Expr *Container = packedContainerOf(Object);
  return Container ? pointer(Container, "Pointer")
                   : wrap(Object, "ADDRESS", "Pointer");
}

std::optional<Invocation> Placer::invocationAt(const Anchor &At) const {
  for (const Expr *E : Tree.expressionsAt(At)) {
    Invocation Call{E};
    if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E))
      Call.Arguments = {Delete->getArgument()};
    else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
      llvm::append_range(Call.Arguments, Construct->arguments());
    else if (const auto *Plain = dyn_cast<CallExpr>(E))
      llvm::append_range(Call.Arguments, Plain->arguments());
    else
      continue;
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
    if (const auto *Method = dyn_cast<CXXMemberCallExpr>(E)) {
      Call.Object = Method->getImplicitObjectArgument();
    } else if (Operator &&
               isa_and_nonnull<CXXMethodDecl>(Operator->getCalleeDecl())) {
      Call.Object = Call.Arguments.front();
      Call.Arguments.erase(Call.Arguments.begin());
    }
    return Call;
  }
  return std::nullopt;
}

bool isTensor(QualType Type) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  const std::string Name = Record ? Record->getQualifiedNameAsString() : "";
  return Name == "at::Tensor" || Name == "at::TensorBase" ||
         Name == "torch::stable::Tensor";
}

bool Placer::pointer(const Expr *Argument, StringRef Role,
                     Insertion::Layer Depth) {
  const QualType Type = Argument->getType();
  // A finding about a tensor is about its elements, not its handle.
  if (isTensor(Type)) {
    What.Operand = "the tensor's data";
    return wrap(Argument, "TENSOR", Role, Depth);
  }
  if (Type->isPointerType() &&
      Argument->IgnoreParenImpCasts()->getType()->isIntegerType())
    return wrap(Argument, "NULL", Role, Depth);
  if (Argument->isGLValue() && !Type->isPointerType())
    return wrap(Argument, "ADDRESS", Role, Depth);
  if (Type->isIntegerType())
    return wrap(Argument, "NUMBER", Role, Depth);
  return Tree.Context.getTypeSize(Type) == 64 &&
         wrap(Argument, "VALUE", Role, Depth);
}

bool Placer::field(const Expr *Argument, const Reading &Wanted) {
  const ASTContext &Context = Tree.Context;
  QualType Type = Argument->getType();
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  uint64_t Bits = 0;
  for (const std::string &Name : Wanted.Fields) {
    const RecordDecl *Record = Type->getAsRecordDecl();
    const auto Members = Record ? Record->lookup(&Context.Idents.get(Name))
                                : DeclContextLookupResult();
    if (Members.empty() || !isa<FieldDecl, IndirectFieldDecl>(Members.front()))
      return false;
    const auto *Member = cast<ValueDecl>(Members.front());
    Bits += Context.getFieldOffset(Member);
    Type = Member->getType();
  }
  return Type->isScalarType() &&
         wrap(Argument, "FIELD",
              formatv("{0}, {1}, {2}", nameOf(Wanted.Is), Bits / 8,
                      Context.getTypeSize(Type) / 8)
                  .str());
}

bool Placer::callee(const Invocation &Call) {
  What.Operand = "the " + What.Subject;
  // The pointer to the virtual table is an object's first word.
  if (const Expr *Object =
          isa<CXXDeleteExpr>(Call.Whole) ? Call.Arguments[0] : Call.Object)
    return wrap(Object, "FIELD", "Pointer, 0, 8");
  const auto *Plain = dyn_cast<CallExpr>(Call.Whole);
  return Plain && wrap(Plain->getCallee(), "VALUE", "Pointer");
}

/// For what a library does inside, with an operand that the engine cannot name.
bool Placer::anyPointer(const Invocation &Call) {
  ++What.Readings;
  What.Operand = Call.Object ? "the object" : "an argument";
  if (Call.Object && pointer(Call.Object, "Pointer") && Call.Arguments.empty())
    return true;
  // Another argument may well be null.
  if (What.Says != Property::Null && What.Says != Property::Unset)
    for (const Expr *Argument : Call.Arguments)
      if ((Argument->isGLValue() || Argument->getType()->isPointerType()) &&
          pointer(Argument, "Pointer"))
        What.Operand = "an operand";
  return !Insertions.empty();
}

/// The engine puts what a packed launch hands over at the place of its array.
bool Placer::kernelArguments(const Invocation &Call, size_t Array) {
  What.Through = Property::KernelArgument;
  What.Subject.clear();
  What.Api = cast<CallExpr>(Call.Whole)->getDirectCallee()->getName();
  What.Readings += 2;
  return pointer(Call.Arguments[0], "Kernel") &&
         pointer(Call.Arguments[Array], "Params");
}

bool Placer::argument(const Invocation &Call, const Reading &Wanted) {
  if (Wanted.Is == Reading::Callee) {
    ++What.Readings;
    return callee(Call);
  }
  size_t Position = Wanted.Position;
  if (Wanted.Position == Reading::Unknown) {
    Position = llvm::find_if(Call.Arguments,
                             [&](const Expr *Argument) {
                               return Tree.isAt(*Argument, Wanted.Argument);
                             }) -
               Call.Arguments.begin();
    if (Call.Object && Position == Call.Arguments.size() &&
        Tree.isAt(*Call.Object, Wanted.Argument)) {
      ++What.Readings;
      What.Operand = "the object";
      return pointer(Call.Object, "Pointer");
    }
    if (Position == Call.Arguments.size())
      return anyPointer(Call);
    const auto *Plain = dyn_cast<CallExpr>(Call.Whole);
    if (Plain && Plain->getDirectCallee() && What.UsedByDevice &&
        pointsTo(Call.Arguments[0]->getType(), "CUfunc_st"))
      return kernelArguments(Call, Position);
    // A graph's node hands over what its fields point to, not itself.
    if (What.UsedByDevice && llvm::any_of(Call.Arguments, isOfGraph))
      return false;
  }
  // An offset or a kind that is left out has the value that is assumed.
  if (Position >= Call.Arguments.size() ||
      isa<CXXDefaultArgExpr>(Call.Arguments[Position]))
    return Wanted.Is == Reading::Offset || Wanted.Is == Reading::Kind;

  const Expr *Argument = Call.Arguments[Position];
  const StringRef Role = nameOf(Wanted.Is);
  ++What.Readings;
  if (Role == "Pointer")
    What.Operand = formatv("{0}argument {1}",
                           Wanted.Fields.empty()
                               ? ""
                               : "'" + llvm::join(Wanted.Fields, ".") + "' of ",
                           Position + 1);
  if (Wanted.Dereferenced || !Wanted.Fields.empty())
    return field(Argument, Wanted);
  if (Wanted.Is == Reading::Symbol && Argument->isGLValue())
    return wrap(Argument, "ADDRESS", Role);
  if (Wanted.Is >= Reading::Width && Wanted.Is <= Reading::Kind)
    return wrap(Argument, "NUMBER", Role);
  return pointer(Argument, Role);
}

bool Placer::event() {
  if (What.Says == Property::Leaked)
    return !What.InDeviceCode || blockOfKernel();
  // The end of a variable's life has the probe of its declaration.
  if (Of.Readings.empty())
    return What.Says == Property::Unordered;
  if (Of.Readings[0].Is == Reading::Accessed) {
    What.Readings = 1;
    return access();
  }
  const std::optional<Invocation> Call = invocationAt(Of.Event);
  if (Call && What.Says == Property::Unordered && What.UsedByDevice)
    return job(*Call, Of.Readings[0], "Later");
  if (!Call || !llvm::all_of(Of.Readings, [&](const Reading &Next) {
        return argument(*Call, Next);
      }))
    return false;
  const bool HasStatus = !What.InDeviceCode && !What.Api.empty() &&
                         Call->Whole->isPRValue() &&
                         Call->Whole->getType()->isEnumeralType() &&
                         wrap(Call->Whole, "STATUS", "", Insertion::Status);
  return HasStatus || (What.Says != Property::NotReleasable &&
                       What.Says != Property::NotASymbol);
}

bool Placer::release() {
  const std::optional<Invocation> Call = invocationAt(Of.Release);
  const size_t Position = Of.ReleasedArgument;
  What.SeesRelease =
      Call && Position < Call->Arguments.size() &&
      pointer(Call->Arguments[Position], "Released", Insertion::Release);
  return What.SeesRelease;
}

bool Placer::declaration(const Anchor &At) {
  std::optional<Syntax::Declaration> Found = Tree.declarationAt(At);
  if (!Found || !Tree.Context.getLangOpts().CPlusPlus)
    return false;
  const DeclaratorDecl &D = *Found->Declared;
  StringRef Probe = "TYPE";
  if (What.Says != Property::TypesDiffer) {
    const auto *Variable = dyn_cast<VarDecl>(&D);
    const QualType Type = D.getType();
    if (!Variable || Type->isReferenceType() || Type->isIncompleteArrayType() ||
        Type->isVariablyModifiedType())
      return false;
    if (What.Says == Property::OutOfBounds && !Variable->isLocalVarDeclOrParm())
      return true;
    Probe = D.isParameterPack() ? "LOCALS"
            : Variable->hasLocalStorage() || D.hasAttr<CUDASharedAttr>()
                ? "LOCAL"
                : "GLOBAL";
  }
  // Copies alone do no harm. The host has to use the one that no kernel does.
  if (What.Says == Property::SeveralCopies && &At == &Of.Declarations.front()) {
    What.Readings = 1;
    What.Operand = "the variable that the host used";
    for (const Expr *Use : Tree.usesOf(D))
      wrap(Use, "ADDRESS", "Pointer");
    if (Insertions.empty())
      return false;
  }
  Found->After.Before = formatv(" CUPTR_{0}({1}, {2})", Probe, Id, D.getName());
  Insertions.push_back(Found->After);
  return true;
}

} // namespace cuptr::validation
