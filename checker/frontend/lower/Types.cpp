// Reduces Clang's types to kind, size, alignment and layout.
#include "checker/frontend/lower/ModuleBuilder.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuptr::frontend {

bool ModuleBuilder::isBroken(QualType T) {
  if (T.isNull() || T->containsErrors() || T->isDependentType() ||
      T->isUndeducedType() || T->isPlaceholderType())
    return true;
  // Clang turns a typedef of an unknown type into `int`.
  for (const auto *Alias = T->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->isInvalidDecl())
      return true;
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return isBroken(Array->getElementType());
  const TagDecl *Tag = T->getAsTagDecl();
  return Tag && Tag->isInvalidDecl();
}

uint64_t ModuleBuilder::sizeOf(QualType T) const {
  if (isBroken(T) || T->isIncompleteType() || T->isFunctionType() ||
      !T->isConstantSizeType())
    return 0;
  return Context.getTypeSizeInChars(T).getQuantity();
}

uint32_t ModuleBuilder::alignOf(QualType T) const {
  if (!T.isNull())
    T = Context.getBaseElementType(T);
  return sizeOf(T) ? Context.getTypeAlignInChars(T).getQuantity() : 1;
}

uint32_t ModuleBuilder::alignOf(const VarDecl *Variable) const {
  return std::max<uint32_t>(alignOf(Variable->getType()),
                            Variable->getMaxAlignment() /
                                Context.getCharWidth());
}

/// The driver API's addresses are integers by type and pointers by use.
static const TypedefType *asDevicePointer(QualType T) {
  for (const auto *Alias = T->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (Alias->getDecl()->getName() == "CUdeviceptr")
      return Alias;
  return nullptr;
}

static llvm::SmallVector<QualType, 2> typeArguments(const RecordDecl *Record) {
  llvm::SmallVector<QualType, 2> Result;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record))
    for (const TemplateArgument &Argument :
         Instance->getTemplateArgs().asArray())
      if (Argument.getKind() == TemplateArgument::Type)
        Result.push_back(Argument.getAsType());
  return Result;
}

void ModuleBuilder::describeRecord(const RecordDecl *Record, ir::Type &Result) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  Result.Union = Record->isUnion();
  Result.Library = isLibrary(Record);
  Result.Trivial = !Class || Class->isTriviallyCopyable();
  if (Class && isLibrary(Class)) {
    // A pair or a tuple runs code only to be assigned.
    Result.Trivial |=
        Class->hasTrivialCopyConstructor() && Class->hasTrivialDestructor();
    for (QualType Argument : typeArguments(Class))
      Result.Arguments.push_back(type(Argument));
    // The innards of library classes are many, and of no use to anyone. CUB's
    // pair of buffers has public fields that the models name.
    if (!Result.Trivial ||
        (!Class->isAggregate() && Class->getName() != "DoubleBuffer"))
      return;
  }
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(Record);
  if (Class)
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const auto *BaseClass = Base.getType()->getAsCXXRecordDecl();
          BaseClass && !Base.isVirtual() && !BaseClass->isEmpty())
        Result.Fields.push_back(
            {"",
             static_cast<uint64_t>(
                 Layout.getBaseClassOffset(BaseClass).getQuantity()),
             type(Base.getType())});
  std::vector<std::string> CaptureNames;
  if (Class && Class->isLambda())
    for (const LambdaCapture &Capture : Class->captures())
      CaptureNames.push_back(Capture.capturesVariable()
                                 ? Capture.getCapturedVar()->getNameAsString()
                                 : "this");
  for (const FieldDecl *Field : Record->fields()) {
    const unsigned Index = Field->getFieldIndex();
    if (!Field->isBitField())
      Result.Fields.push_back(
          {Index < CaptureNames.size() ? CaptureNames[Index]
                                       : Field->getNameAsString(),
           Layout.getFieldOffset(Index) / 8, type(Field->getType())});
  }
}

static ir::TypeKind kindOf(QualType T) {
  if (T->isVoidType())
    return ir::TypeKind::Void;
  if (T->isBooleanType())
    return ir::TypeKind::Bool;
  // A pointer to a member is an offset, or the address of a method.
  if (T->isIntegralOrEnumerationType() || T->isMemberDataPointerType())
    return ir::TypeKind::Int;
  if (T->isRealFloatingType())
    return ir::TypeKind::Float;
  if (T->isPointerType() || T->isReferenceType() || T->isNullPtrType() ||
      T->isMemberFunctionPointerType())
    return ir::TypeKind::Pointer;
  if (T->isArrayType())
    return ir::TypeKind::Array;
  return T->isRecordType() ? ir::TypeKind::Record : ir::TypeKind::Other;
}

ir::TypeId ModuleBuilder::type(QualType T) {
  const bool Broken = isBroken(T);
  const TypedefType *DevicePointer = Broken ? nullptr : asDevicePointer(T);
  QualType Key;
  if (DevicePointer)
    Key = QualType(DevicePointer, 0);
  else if (!Broken)
    Key = T.getCanonicalType().getUnqualifiedType();
  else
    Key = Context.DependentTy;
  auto [Entry, IsNew] = Types.try_emplace(Key, Module.Types.size());
  const ir::TypeId Id = Entry->second;
  if (!IsNew)
    return Id;
  Module.Types.push_back({.Name = "?"});
  if (Broken)
    return Id;

  ir::Type Result{.Kind = DevicePointer ? ir::TypeKind::Pointer : kindOf(Key),
                  .Signed = Key->isSignedIntegerOrEnumerationType() ||
                            Key->isMemberDataPointerType(),
                  .Reference = Key->isReferenceType(),
                  .Name = Key.getAsString(Policy)};
  const QualType Stored = Result.Reference ? Context.VoidPtrTy : Key;
  Result.Size = sizeOf(Stored);
  Result.Align = alignOf(Stored);
  if (const TagDecl *Tag = Key->getAsTagDecl())
    Result.Tag = qualifiedName(Tag);
  if (Result.Kind == ir::TypeKind::Pointer) {
    QualType Pointee = Key->getPointeeType();
    Result.ConstPointee = !Pointee.isNull() && Pointee.isConstQualified();
    Result.Element = type(Pointee.isNull() ? Context.VoidTy : Pointee);
  } else if (Result.Kind == ir::TypeKind::Array) {
    Result.Element = type(Context.getAsArrayType(Key)->getElementType());
    Result.Trivial = Module.Types[Result.Element].Trivial;
  } else if (const RecordDecl *Record = Key->getAsRecordDecl();
             Record && !Key->isIncompleteType()) {
    describeRecord(Record, Result);
  } else if (Record) {
    Incomplete.push_back(Record);
    // Only a container's own code may need its element to be instantiated.
    if (Result.Tag == "std::pair") {
      Result.Library = true;
      Result.Trivial = false;
      for (QualType Argument : typeArguments(Record))
        Result.Arguments.push_back(type(Argument));
    }
  }
  Module.Types[Id] = std::move(Result);
  return Id;
}

/// Whether Method could write a member, and has its code in another file.
static bool writesElsewhere(const CXXMethodDecl *Method) {
  const FunctionDecl *Pattern = Method->getTemplateInstantiationPattern();
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
  // Copies are often declared only to forbid them.
  return !Method->isDefined() && !(Pattern && Pattern->isDefined()) &&
         !Method->isDefaulted() && !Method->isPureVirtual() &&
         !Method->isConst() && !Method->isCopyAssignmentOperator() &&
         !(Constructor && Constructor->isCopyConstructor());
}

uint32_t ModuleBuilder::member(const FieldDecl *Field) {
  const RecordDecl *Record = Field->getParent();
  // The members of a union are one place.
  if (Record->isUnion())
    return ir::None;
  if (auto Known = Members.find(Field); Known != Members.end())
    return Known->second;
  const SourceManager &Sources = Context.getSourceManager();
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  ir::Member Result{.Class = type(Context.getCanonicalTagType(Record)),
                    .Type = type(Field->getType()),

                    .FileLocal = Sources.isInMainFile(
                        Sources.getExpansionLoc(Field->getLocation())),
                    .Hidden = Class && Field->getAccess() != AS_public &&
                              !Class->hasFriends()};
  Result.Name =
      Module.Types[Result.Class].Name + "::" +
      (Field->getIdentifier() ? Field->getNameAsString()
                              : std::to_string(Field->getFieldIndex()));
  if (Result.Hidden && !isLibrary(Record) &&
      !Context.getBaseElementType(Field->getType())->isArithmeticType())
    for (const CXXMethodDecl *Method : Class->methods())
      if (writesElsewhere(Method))
        Result.Writers.push_back(linkName(Method));
  Module.Members.push_back(std::move(Result));
  return Members[Field] = Module.Members.size() - 1;
}

static std::optional<ir::Hook::Role> roleOf(const FunctionDecl *Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
    return Constructor->isCopyConstructor()   ? ir::Hook::CopyConstructor
           : Constructor->isMoveConstructor() ? ir::Hook::MoveConstructor
                                              : ir::Hook::Constructor;
  if (isa<CXXDestructorDecl>(Function))
    return ir::Hook::Destructor;
  if (Function->getOverloadedOperator() == OO_Call)
    return ir::Hook::CallOperator;
  if (Function->getIdentifier() && Function->getName() == "allocate")
    return ir::Hook::Allocate;
  return std::nullopt;
}

/// Whether it is one of the few elements of containers that are no templates.
static bool isPlainElement(const CXXRecordDecl &Class) {
  if (!Class.getIdentifier())
    return false;
  return Class.isInStdNamespace()
             ? llvm::is_contained({"any", "thread", "jthread"}, Class.getName())
             : Class.getName() == "Tensor";
}

/// A library class has many members, and few of them are ever called.
static bool isLibraryHook(const FunctionDecl &Function, ir::Hook::Role Role) {
  const CXXRecordDecl *Class = cast<CXXMethodDecl>(Function).getParent();
  if (Class->isTriviallyCopyable() || Function.getPrimaryTemplate() ||
      (Role == ir::Hook::Constructor && !Function.param_empty()))
    return Function.isUsed() && Class->isInStdNamespace();
  return true;
}

static auto hooksOf(const CXXRecordDecl &Class) {
  const bool Library = ModuleBuilder::isLibrary(&Class);
  SmallVector<std::pair<ir::Hook::Role, const FunctionDecl *>> Hooks;
  auto Add = [&](const FunctionDecl *Function) {
    std::optional<ir::Hook::Role> Role = roleOf(Function);
    if (!Role || Function->isDeleted() || Function->isTrivial() ||
        Function->isInvalidDecl())
      return;
    if (Library ? isLibraryHook(*Function, *Role)
                : Function->isUsed() || Function->hasBody())
      Hooks.emplace_back(*Role, Function);
  };
  for (const Decl *Member : Class.decls())
    if (const auto *Function = dyn_cast<FunctionDecl>(Member))
      Add(Function);
    else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Member))
      llvm::for_each(Template->specializations(), Add);
  return Hooks;
}

void ModuleBuilder::addHooks(QualType T) {
  if (isBroken(T))
    return;
  if (T->isPointerOrReferenceType())
    return addHooks(T->getPointeeType());
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || T->isIncompleteType() || !Hooked.insert(Class).second)
    return;
  if (isLibrary(Class)) {
    for (QualType Argument : typeArguments(Class))
      addHooks(Argument);
    // Only library classes that can be a container's elements, or be called,
    // need their own.
    if (Class->isPolymorphic() ||
        (!Class->isInStdNamespace() && Class->isTriviallyCopyable()) ||
        (!isa<ClassTemplateSpecializationDecl>(Class) &&
         !isPlainElement(*Class)))
      return;
  }
  std::vector<ir::Hook> Hooks;
  for (const auto [Role, Function] : hooksOf(*Class))
    Hooks.push_back({Role, symbol(Function)});
  HookCounts.emplace_back(Class, Hooks.size());
  const ir::TypeId Id = type(T);
  Module.Types[Id].Hooks = std::move(Hooks);
}

bool ModuleBuilder::hasOutdatedTypes() const {
  return llvm::any_of(
             Incomplete,
             [](const RecordDecl *Class) { return Class->getDefinition(); }) ||
         llvm::any_of(HookCounts, [](const auto &Counted) {
           return hooksOf(*Counted.first).size() != Counted.second;
         });
}

} // namespace cuptr::frontend
