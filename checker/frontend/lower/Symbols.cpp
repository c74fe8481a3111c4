// Describes functions, variables and virtual tables as the linker sees them.
#include "checker/frontend/lower/ModuleBuilder.h"

#include "checker/frontend/lower/FunctionKinds.h"

#include "clang/AST/Attr.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuptr::frontend {

static std::string plainName(const NamedDecl *D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D)) {
    if (isa<CXXConstructorDecl>(D))
      return plainName(Method->getParent());
    if (isa<CXXDestructorDecl>(D))
      return "~" + plainName(Method->getParent());
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(D);
      Class && Class->isLambda())
    return "(lambda)";
  if (const auto *Tag = dyn_cast<TagDecl>(D))
    if (const TypedefNameDecl *Alias = Tag->getTypedefNameForAnonDecl())
      D = Alias;
  return D->getNameAsString();
}

std::string ModuleBuilder::qualifiedName(const NamedDecl *D) {
  std::string Name = plainName(D);
  // The standard library's hidden friends go by their class, as methods do.
  const bool IsHidden = isa<FunctionDecl>(D) && D->getFriendObjectKind() &&
                        D == D->getCanonicalDecl() && !isa<CXXMethodDecl>(D) &&
                        (D->isInStdNamespace() ||
                         cast<Decl>(D->getDeclContext())->isInStdNamespace());
  for (const DeclContext *Scope = IsHidden ? D->getLexicalDeclContext()
                                           : D->getDeclContext();
       Scope && !Scope->isFunctionOrMethod(); Scope = Scope->getParent()) {
    const auto *Namespace = dyn_cast<NamespaceDecl>(Scope);
    if (Namespace ? !Namespace->isInline() && !Namespace->isAnonymousNamespace()
                  : Scope->isRecord())
      Name = plainName(cast<NamedDecl>(Scope)) + "::" + Name;
  }
  return Name;
}

static bool hasBrokenSignature(const FunctionDecl *Function) {
  return Function->isInvalidDecl() ||
         ModuleBuilder::isBroken(Function->getReturnType()) ||
         llvm::any_of(Function->parameters(), [](const ParmVarDecl *Parameter) {
           return Parameter->isInvalidDecl() ||
                  ModuleBuilder::isBroken(Parameter->getType());
         });
}

std::string ModuleBuilder::linkName(const NamedDecl *D) {
  const auto *Function = dyn_cast<FunctionDecl>(D);
  if (D->isInvalidDecl() || (Function ? hasBrokenSignature(Function)
                                      : isBroken(cast<VarDecl>(D)->getType())))
    return qualifiedName(D) + "?" + std::to_string(Module.Symbols.size());
  // Library functions are known by their source names; mangling them is slow.
  if (!Mangler->shouldMangleDeclName(D) ||
      (Function && isLibrary(D) && !bodyOf(Function)))
    return Function && isLibrary(D) ? "" : D->getNameAsString();
  GlobalDecl Global;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
    Global = GlobalDecl(Constructor, Ctor_Complete);
  else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(D))
    Global = GlobalDecl(Destructor, Dtor_Complete);
  else if (Function && Function->hasAttr<CUDAGlobalAttr>())
    Global = GlobalDecl(Function, KernelReferenceKind::Kernel);
  else
    Global = GlobalDecl(D);
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Mangler->mangleName(Global, OS);
  return Name;
}

bool ModuleBuilder::isExposed(const Decl *D) const {
  const SourceManager &Sources = Context.getSourceManager();
  return llvm::any_of(D->redecls(), [&](const Decl *Declaration) {
    return !Sources.isInMainFile(
        Sources.getExpansionLoc(Declaration->getLocation()));
  });
}

bool ModuleBuilder::wasNamedInHostPass(const FunctionDecl *Function) {
  return !HostPassSymbols.empty() &&
         HostPassSymbols.contains(linkName(Function));
}

ir::SymbolId ModuleBuilder::add(ir::Symbol Symbol) {
  if (auto Known = HostPassSymbols.find(Symbol.Name);
      Known != HostPassSymbols.end() && !Symbol.Name.empty())
    return Known->second;
  Module.Symbols.push_back(std::move(Symbol));
  return Module.Symbols.size() - 1;
}

const FunctionDecl *ModuleBuilder::bodyOf(const FunctionDecl *Function) const {
  const FunctionDecl *Definition = nullptr;
  if (!Function->hasBody(Definition) || Definition->isDependentContext() ||
      Definition->hasSkippedBody() || hasBrokenSignature(Definition))
    return nullptr;
  if (isLibrary(Definition) && !isTransparent(*Definition))
    return nullptr;
  return Definition->getBody() ? Definition : nullptr;
}

static ir::ExecutionSpace targetOf(const FunctionDecl *Function) {
  Function = Function->getMostRecentDecl();
  if (Function->hasAttr<CUDAGlobalAttr>())
    return ir::ExecutionSpace::Kernel;
  if (!Function->hasAttr<CUDADeviceAttr>())
    return ir::ExecutionSpace::Host;
  return Function->hasAttr<CUDAHostAttr>() ? ir::ExecutionSpace::Both
                                           : ir::ExecutionSpace::Device;
}

static ir::Linkage linkageOf(GVALinkage Linkage) {
  if (Linkage == GVA_Internal)
    return ir::Linkage::Internal;
  return Linkage == GVA_StrongExternal ? ir::Linkage::External
                                       : ir::Linkage::Weak;
}

ir::SymbolId ModuleBuilder::symbol(const FunctionDecl *Function) {
  const Decl *Key = Function->getCanonicalDecl();
  if (auto Known = Symbols.find(Key); Known != Symbols.end())
    return Known->second;
  if (Instantiate)
    HasInstantiated |= Instantiate(*Function);
  const FunctionDecl *Body = bodyOf(Function);
  const FunctionDecl *Definition = Function->getDefinition();
  Function = Definition ? Definition : Function->getFirstDecl();

  ir::Symbol Result{.Name = linkName(Function),
                    .Qualified = qualifiedName(Function),
                    .Runs = targetOf(Function),
                    .Defined = Definition != nullptr,
                    .ExternC = Function->isExternC(),
                    .Library = isLibrary(Function),
                    .PureVirtual = Function->isPureVirtual(),
                    .Type = type(Function->getReturnType()),
                    .Loc = loc(Function->getLocation())};
  const bool Awaited = LeavesDeviceCode && Function->hasSkippedBody();
  Result.Broken = hasBrokenSignature(Function) ||
                  (Definition && !Body && !Result.Library && !Awaited);
  if (Result.Broken || !Function->isExternallyVisible())
    Result.Link = ir::Linkage::Internal;
  else if (Function->isInlined() || Function->isTemplateInstantiation() ||
           Function->hasAttr<WeakAttr>() || Function->isImplicit())
    Result.Link = ir::Linkage::Weak;
  Result.Exposed = Result.Link != ir::Linkage::Internal &&
                   (Result.ExternC || isExposed(Function));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      Method && Method->isImplicitObjectMemberFunction()) {
    Result.Method = true;
    Result.Parameters.push_back({"this", type(Method->getThisType())});
  }
  for (const ParmVarDecl *Parameter : Function->parameters())
    Result.Parameters.push_back(
        {Parameter->getNameAsString(), type(Parameter->getType())});
  const ir::SymbolId Id = Symbols[Key] = add(std::move(Result));
  if (Body)
    Pending.emplace_back(Body, Id);
  return Id;
}

/// Clang ignores `__managed__` in CUDA mode. Where cuptr runs the parse, an
/// annotation stands in for it; under stock clang-tidy only the text shows it.
static bool isManaged(const VarDecl *Variable, const ASTContext &Context) {
  for (const auto *Annotation : Variable->specific_attrs<AnnotateAttr>())
    if (Annotation->getAnnotation() == "cuptr.managed")
      return true;
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Offset] =
      Sources.getDecomposedExpansionLoc(Variable->getBeginLoc());
  auto [NameFile, NameOffset] =
      Sources.getDecomposedExpansionLoc(Variable->getLocation());
  bool Invalid = false;
  const StringRef Text = Sources.getBufferData(File, &Invalid);
  if (Invalid || File != NameFile)
    return false;
  const size_t LineStart = Text.take_front(Offset).find_last_of(";{}\n") + 1;
  return Text.slice(LineStart, NameOffset).contains("__managed__");
}

static ir::Storage storageOf(const VarDecl *Variable,
                             const ASTContext &Context) {
  auto Written = [](const Attr *A) { return A && !A->isImplicit(); };
  if (Variable->hasAttr<CUDASharedAttr>())
    return Variable->hasExternalStorage() ? ir::Storage::DynamicShared
                                          : ir::Storage::Shared;
  if (Variable->hasAttr<HIPManagedAttr>() ||
      (Context.getLangOpts().CUDA && isManaged(Variable, Context)))
    return ir::Storage::Managed;
  if (Written(Variable->getAttr<CUDAConstantAttr>()))
    return ir::Storage::Constant;
  if (Written(Variable->getAttr<CUDADeviceAttr>()))
    return ir::Storage::Device;
  if (const auto *Function =
          dyn_cast_or_null<FunctionDecl>(Variable->getParentFunctionOrMethod());
      Function && Variable->isStaticLocal()) {
    const ir::ExecutionSpace Runs = targetOf(Function);
    // Each side has its own copy, and may use it.
    if (Runs == ir::ExecutionSpace::Both)
      return ir::Storage::Managed;
    if (Runs != ir::ExecutionSpace::Host)
      return ir::Storage::Device;
  }
  return ir::Storage::Host;
}

const Expr *ModuleBuilder::initializerOf(const VarDecl *Variable) {
  const Expr *Init = Variable->getInit();
  const auto *Construct = dyn_cast_or_null<CXXConstructExpr>(Init);
  if (Construct && Construct->getConstructor()->isTrivial() &&
      Construct->getNumArgs() == 0)
    return nullptr;
  return Init;
}

ir::SymbolId ModuleBuilder::symbol(const VarDecl *Variable) {
  const Decl *Key = Variable->getCanonicalDecl();
  if (auto Known = Symbols.find(Key); Known != Symbols.end())
    return Known->second;
  const VarDecl *Definition = Variable->getDefinition();
  const VarDecl *Tentative =
      Definition ? nullptr : Variable->getActingDefinition();
  Variable = Definition  ? Definition
             : Tentative ? Tentative
                         : Variable->getMostRecentDecl();

  const QualType T = Variable->getType();
  ir::Symbol Result{.Name = linkName(Variable),
                    .Qualified = qualifiedName(Variable),
                    .Kind = ir::SymbolKind::Variable,
                    .Lives = storageOf(Variable, Context),
                    .Defined = Definition || Tentative,
                    .ExternC = Variable->isExternC(),
                    .Library = isLibrary(Variable),
                    .Broken = Variable->isInvalidDecl() || isBroken(T),
                    .Align = alignOf(Variable),
                    .Type = type(T),
                    .Loc = loc(Variable->getLocation())};
  if (Result.Broken)
    Result.Link = ir::Linkage::Internal;
  else
    Result.Link = Tentative && Variable->isExternallyVisible()
                      ? ir::Linkage::Weak
                      : linkageOf(Context.GetGVALinkageForVariable(Variable));
  // In the device pass Clang makes file-scope variables external.
  if (Variable->isFileVarDecl() && !Variable->isExternallyVisible())
    Result.Link = ir::Linkage::Internal;
  Result.Const = !Result.Broken && T.isConstant(Context) &&
                 !(T->getAsCXXRecordDecl() && !T->isIncompleteType() &&
                   T->getAsCXXRecordDecl()->hasMutableFields());
  Result.Exposed = Result.Link != ir::Linkage::Internal &&
                   !Variable->isStaticLocal() &&
                   (isExposed(Variable) || Variable->getPreviousDecl());
  const Expr *Init = Result.Broken ? nullptr : initializerOf(Variable);
  const bool MayBeHosts =
      Result.Lives == ir::Storage::Host ||
      (Result.Lives == ir::Storage::Managed && Variable->isStaticLocal());
  Result.DynamicInit =
      Init && Context.getLangOpts().CPlusPlus && MayBeHosts &&
      !Init->isValueDependent() && !Variable->hasConstantInitialization() &&
      !Init->containsErrors() &&
      !Init->isConstantInitializer(Context, T->isReferenceType());
  // The device runs no initialisers, so just the host's code can have this one.
  if (Result.DynamicInit)
    Result.Lives = ir::Storage::Host;
  // A library's constant such as `at::kCUDA` is often passed by reference.
  Result.Library &= !(Init && Variable->isConstexpr() && T->isEnumeralType());
  const bool HasInitializer =
      Init && !Result.Library &&
      !(Result.DynamicInit && Variable->isStaticLocal());
  const ir::SymbolId Id = Symbols[Key] = add(std::move(Result));
  if (HasInitializer)
    Pending.emplace_back(Variable, Id);
  return Id;
}

ir::SymbolId ModuleBuilder::intrinsic(StringRef Name) {
  auto [Entry, IsNew] = Intrinsics.try_emplace(Name);
  if (IsNew)
    Entry->second = add({.Qualified = Name.str(),
                         .Runs = ir::ExecutionSpace::Device,
                         .Library = true,
                         .Type = type(Context.VoidTy)});
  return Entry->second;
}

ir::SymbolId ModuleBuilder::guardOf(const VarDecl *Variable) {
  ir::Symbol Guard = Module.Symbols[symbol(Variable)];
  Guard.Name += ".guard";
  Guard.Type = type(Context.BoolTy);
  Guard.Const = Guard.DynamicInit = false;
  return add(std::move(Guard));
}

std::string ModuleBuilder::virtualKey(const CXXMethodDecl *Method) {
  if (isa<CXXDestructorDecl>(Method))
    return "~";
  std::string Key = Method->getNameAsString();
  for (const ParmVarDecl *Parameter : Method->parameters())
    Key += ',' + Parameter->getType()
                     .getCanonicalType()
                     .getUnqualifiedType()
                     .getAsString();
  return Method->isConst() ? Key + " const" : Key;
}

ir::SymbolId ModuleBuilder::vtable(const CXXRecordDecl *Class) {
  if (auto Known = Symbols.find(Class); Known != Symbols.end())
    return Known->second;
  const ir::TypeId Type = type(Context.getCanonicalTagType(Class));
  ir::Symbol Result{.Name = "vtable for " + Module.Types[Type].Name,
                    .Qualified = Module.Types[Type].Name,
                    .Kind = ir::SymbolKind::VTable,
                    .Link = ir::Linkage::Internal,
                    .Defined = true,
                    .Type = Type,
                    .Loc = loc(Class->getLocation())};
  // Walks down from Class, so the overrider nearest to it is seen first.
  auto Visit = [&](auto &Self, const CXXRecordDecl *Base, uint64_t Offset,
                   std::vector<ir::VirtualEntry> Above) -> void {
    for (const CXXMethodDecl *Method : Base->methods())
      if (Method->isVirtual() && !Method->isInvalidDecl() &&
          llvm::none_of(Above, [&](const ir::VirtualEntry &Entry) {
            return Entry.Key == virtualKey(Method);
          }))
        Above.push_back({virtualKey(Method),
                         Method->isPureVirtual() ? ir::None : symbol(Method), 0,
                         Offset});
    for (ir::VirtualEntry Entry : Above) {
      Entry.Subobject = Offset;
      if (Entry.Function != ir::None &&
          llvm::none_of(Result.Entries, [&](const ir::VirtualEntry &Other) {
            return Other.Subobject == Offset && Other.Key == Entry.Key;
          }))
        Result.Entries.push_back(std::move(Entry));
    }
    for (const CXXBaseSpecifier &Next : Base->bases())
      if (const auto *Parent = Next.getType()->getAsCXXRecordDecl();
          Parent && !Next.isVirtual() && Parent->isDynamicClass())
        Self(Self, Parent,
             Offset + Context.getASTRecordLayout(Base)
                          .getBaseClassOffset(Parent)
                          .getQuantity(),
             Above);
  };
  Visit(Visit, Class, 0, {});
  return Symbols[Class] = add(std::move(Result));
}

} // namespace cuptr::frontend
