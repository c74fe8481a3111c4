#include "checker/frontend/parse/Pruner.h"

#include "checker/frontend/headers/EmbeddedHeaders.h"
#include "checker/frontend/lower/FunctionKinds.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

class Pruner : public SemaConsumer {
public:
  Pruner(Pruning What, ProjectClasses &Classes, std::function<void()> AtEnd)
      : What(What), Classes(Classes), AtEnd(std::move(AtEnd)) {}

  void InitializeSema(Sema &S) override { Actions = &S; }

  void HandleTagDeclDefinition(TagDecl *D) override {
    if (auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D);
        Class && !isLibrary(*Class))
      Classes.push_back(Class);
  }

  bool shouldSkipFunctionBody(Decl *D) override {
    const FunctionDecl *Function = D->getAsFunction();
    if (!Function)
      return false;
    // Whether these are empty decides if a `__shared__` variable is valid.
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function) &&
        Function->param_empty())
      return false;
    if (!isLibrary(*Function))
      return What.DeviceCode && isDeviceOnly(*Function) &&
             Function->isDefinedOutsideFunctionOrMethod() &&
             !Function->getFriendObjectKind();
    return !Function->isTemplated() && isModelled(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *D) override {
    auto &Pending = Actions->PendingInstantiations;
    const FunctionDecl *Pattern = D->getTemplateInstantiationPattern();
    if (Pending.empty() || Pending.back().first != D || !Pattern)
      return;
    if (isLibrary(*Pattern) ? isModelled(*Pattern) && !namesProject(*D)
                            : What.Postponed && What.Postponed->postpone(*D))
      Pending.pop_back();
  }

  // Sema keeps lists of what to diagnose at the end of the translation unit.
  // None of that loses code, and each user of a precompiled header would load
  // all that they name.
  bool HandleTopLevelDecl(DeclGroupRef) override {
    Actions->DeclsToCheckForDeferredDiags.clear();
    return true;
  }
  void HandleTranslationUnit(ASTContext &) override {
    // Sema has let go of it, but an instantiation may declare a builtin there.
    Actions->TUScope = Actions->getCurScope();
    if (Actions->TUKind == TU_Complete)
      for (size_t Index = 0; Index < Classes.size(); ++Index)
        instantiateDestructor(*Classes[Index]);
    if (AtEnd)
      AtEnd();
    Actions->DeclsToCheckForDeferredDiags.clear();
    auto &Unused = Actions->UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
    Actions->UndefinedButUsed.clear();
    Actions->UnusedLocalTypedefNameCandidates.clear();
  }
  void HandleInterestingDecl(DeclGroupRef) override {}

private:
  /// The analysis reads a destructor to learn how a class releases its memory,
  /// even if no object of the class is ever destroyed.
  void instantiateDestructor(CXXRecordDecl &Class) {
    CXXDestructorDecl *Destructor =
        Class.isInvalidDecl() ? nullptr : Class.getDestructor();
    if (!Destructor || !Destructor->isUserProvided() ||
        Destructor->isDefined() ||
        none_of(Class.ctors(), [](const Decl *D) { return D->isUsed(); }))
      return;
    // nvcc would not instantiate it, so errors in it are not reported.
    DiagnosticsEngine &Diagnostics = Actions->getDiagnostics();
    const DiagnosticErrorTrap Errors(Diagnostics);
    const bool WereSuppressed = Diagnostics.getSuppressAllDiagnostics();
    Diagnostics.setSuppressAllDiagnostics(true);
    Actions->InstantiateFunctionDefinition(Destructor->getLocation(),
                                           Destructor, /*Recursive=*/true);
    Diagnostics.setSuppressAllDiagnostics(WereSuppressed);
    if (Errors.hasErrorOccurred())
      Destructor->setInvalidDecl();
  }

  bool isLibrary(const Decl &D) const {
    SourceLocation Loc = D.getLocation();
    return Loc.isInvalid() || Actions->getSourceManager().isInSystemHeader(Loc);
  }

  bool isModelled(const FunctionDecl &Function) const {
    return What.LibraryCode && isBodyUnused(Function);
  }

  /// Whether D is the project's, or lies within a template specialisation whose
  /// arguments name something that is.
  bool namesProject(const Decl &D) {
    if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D))
      return false;
    if (auto Known = NamesProject.find(&D); Known != NamesProject.end())
      return Known->second;

    ArrayRef<TemplateArgument> Args;
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
      Args = Class->getTemplateArgs().asArray();
    else if (const auto *Function = dyn_cast<FunctionDecl>(&D))
      if (const auto *List = Function->getTemplateSpecializationArgs())
        Args = List->asArray();
    // What `std::bind` makes may hold the address of any function.
    const auto *Binder = dyn_cast<ClassTemplateSpecializationDecl>(&D);
    bool Result =
        !isLibrary(D) || (Binder && Binder->getName().starts_with("_Bind")) ||
        namesProject(Args) || namesProject(*cast<Decl>(D.getDeclContext()));
    return NamesProject[&D] = Result;
  }

  bool namesProject(ArrayRef<TemplateArgument> Args) {
    return any_of(Args, [&](const TemplateArgument &Arg) {
      switch (Arg.getKind()) {
      case TemplateArgument::Type:
        return namesProject(Arg.getAsType());
      case TemplateArgument::Declaration:
        return namesProject(*Arg.getAsDecl());
      case TemplateArgument::Pack:
        return namesProject(Arg.pack_elements());
      case TemplateArgument::Template: {
        const TemplateDecl *Template = Arg.getAsTemplate().getAsTemplateDecl();
        return Template && namesProject(*Template);
      }
      default:
        QualType Type = Arg.getNonTypeTemplateArgumentType();
        return !Type.isNull() && namesProject(Type);
      }
    });
  }

  bool namesProject(QualType Type) {
    if (const TagDecl *Tag = Type->getAsTagDecl())
      return namesProject(*Tag);
    if (const auto *Function = Type->getAs<FunctionProtoType>())
      return namesProject(Function->getReturnType()) ||
             any_of(Function->param_types(),
                    [&](QualType Param) { return namesProject(Param); });
    if (const auto *Member = Type->getAs<MemberPointerType>())
      if (const CXXRecordDecl *Class = Member->getMostRecentCXXRecordDecl();
          Class && namesProject(*Class))
        return true;
    if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
      return namesProject(Array->getElementType());
    QualType Pointee = Type->getPointeeType();
    return !Pointee.isNull() && namesProject(Pointee);
  }

  Pruning What;
  ProjectClasses &Classes;
  std::function<void()> AtEnd;
  Sema *Actions = nullptr;

  llvm::DenseMap<const Decl *, bool> NamesProject;
};

} // namespace

bool isBodyUnused(const FunctionDecl &Function) {
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  if (!SM.isInSystemHeader(Function.getLocation()) || isTransparent(Function))
    return false;
  const StringRef Path = fileOf(Function);
  return !Path.starts_with(VirtualRoot) && !Path.contains("/cuptr-headers/");
}

std::unique_ptr<SemaConsumer> createPruner(Pruning What,
                                           ProjectClasses &Classes,
                                           std::function<void()> AtEnd) {
  return std::make_unique<Pruner>(What, Classes, std::move(AtEnd));
}

} // namespace cuptr::frontend
