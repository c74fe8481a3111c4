#include "checker/frontend/Pruner.h"

#include "checker/frontend/EmbeddedHeaders.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

/// The library headers whose code is lowered like the project's own.
constexpr llvm::StringLiteral LoweredHeaders[] = {
    "/array",
    "/bits/invoke.h",
    "/bits/move.h",
    "/bits/refwrap.h",
    "/bits/stl_construct.h",
    "/bits/stl_iterator.h",
    "/bits/stl_pair.h",
    "/bits/unique_ptr.h",
    "/bits/utility.h",
    "/driver_functions.h",
    "/initializer_list",
    "/new",
    "/span",
    "/tuple",
    "/utility",
    "/vector_functions.hpp",
    "/vector_types.h",
};

bool isModelledFile(StringRef Path) {
  return !Path.starts_with(VirtualRoot) && !Path.contains("/cuptr-headers/") &&
         none_of(LoweredHeaders,
                 [&](StringRef Header) { return Path.ends_with(Header); });
}

bool isMinOrMax(const FunctionDecl &Function) {
  const IdentifierInfo *Name = Function.getIdentifier();
  return Name && Function.isInStdNamespace() &&
         (Name->isStr("min") || Name->isStr("max"));
}

class Pruner : public SemaConsumer {
public:
  void InitializeSema(Sema &S) override { Actions = &S; }

  bool shouldSkipFunctionBody(Decl *D) override {
    const FunctionDecl *Function = D->getAsFunction();
    if (!Function || Function->isTemplated())
      return false;
    // Whether these are empty decides if a `__shared__` variable is valid.
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function) &&
        Function->param_empty())
      return false;
    return isModelled(*Function);
  }

  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *D) override {
    auto &Pending = Actions->PendingInstantiations;
    const FunctionDecl *Pattern = D->getTemplateInstantiationPattern();
    if (!Pending.empty() && Pending.back().first == D && Pattern &&
        isModelled(*Pattern) && !namesProject(*D))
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
    auto &Unused = Actions->UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
    Actions->UndefinedButUsed.clear();
    Actions->UnusedLocalTypedefNameCandidates.clear();
  }
  void HandleInterestingDecl(DeclGroupRef) override {}

private:
  bool isLibrary(const Decl &D) const {
    SourceLocation Loc = D.getLocation();
    return Loc.isInvalid() || Actions->getSourceManager().isInSystemHeader(Loc);
  }

  bool isModelled(const FunctionDecl &Function) {
    if (!isLibrary(Function) || isMinOrMax(Function))
      return false;
    const SourceManager &SM = Actions->getSourceManager();
    SourceLocation Loc = SM.getExpansionLoc(Function.getLocation());
    auto [Known, IsNew] = ModelledFiles.try_emplace(SM.getFileID(Loc));
    if (IsNew)
      Known->second = isModelledFile(SM.getFilename(Loc));
    return Known->second;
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
    bool Result = !isLibrary(D) || namesProject(Args) ||
                  namesProject(*cast<Decl>(D.getDeclContext()));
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

  Sema *Actions = nullptr;
  llvm::DenseMap<FileID, bool> ModelledFiles;
  llvm::DenseMap<const Decl *, bool> NamesProject;
};

} // namespace

bool isBodyUnused(const FunctionDecl &Function) {
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  SourceLocation Loc = SM.getExpansionLoc(Function.getLocation());
  return SM.isInSystemHeader(Loc) && !isMinOrMax(Function) &&
         isModelledFile(SM.getFilename(Loc));
}

std::unique_ptr<SemaConsumer> createPruner() {
  return std::make_unique<Pruner>();
}

} // namespace cuptr::frontend
