#include "checker/frontend/lower/Lower.h"

#include "checker/frontend/lower/ArchDependence.h"
#include "checker/frontend/lower/FunctionKinds.h"
#include "checker/frontend/lower/FunctionLowering.h"
#include "checker/ir/Compare.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuptr::frontend {

static bool mayHoldProjectCode(const Decl &D) {
  return !ModuleBuilder::isLibrary(&D) || isa<LinkageSpecDecl>(D);
}

void forEachDefinition(const Decl &D,
                       llvm::function_ref<void(const Decl &)> Visit) {
  if (!mayHoldProjectCode(D))
    return;
  if (isa<NamespaceDecl, LinkageSpecDecl>(D))
    for (const Decl *Member : cast<DeclContext>(&D)->decls())
      forEachDefinition(*Member, Visit);
  else if (const auto *Function = dyn_cast<FunctionDecl>(&D);
           Function ? Function->doesThisDeclarationHaveABody()
                    : isa<VarDecl, TemplateDecl, CXXRecordDecl>(D))
    Visit(D);
}

/// In an order that is the same whether or not their template was precompiled.
template <typename Range> static auto inOrder(Range Instances) {
  using Instance = std::decay_t<decltype(*Instances.begin())>;
  std::vector<std::pair<std::string, Instance>> Named;
  for (const Instance D : Instances) {
    llvm::raw_string_ostream OS(Named.emplace_back("", D).first);
    D->getNameForDiagnostic(OS, D->getASTContext().getPrintingPolicy(),
                            /*Qualified=*/false);
  }
  llvm::stable_sort(Named, [](const auto &A, const auto &B) {
    const SourceLocation X = A.second->getPointOfInstantiation(),
                         Y = B.second->getPointOfInstantiation();
    if (X == Y)
      return A.first < B.first;
    return X.isInvalid() ||
           (Y.isValid() && A.second->getASTContext()
                               .getSourceManager()
                               .isBeforeInTranslationUnit(X, Y));
  });
  return llvm::to_vector(llvm::make_second_range(Named));
}

static bool isWanted(const FunctionDecl &Function, ModuleBuilder &Builder) {
  const bool HasBody = Function.doesThisDeclarationHaveABody();
  if (Function.isTemplated())
    return false;
  return isLoweredOnDemand(Function)
             ? (HasBody || Function.instantiationIsPending()) &&
                   Builder.wasNamedInHostPass(&Function)
             : HasBody;
}

/// Names everything that the project defines in D. What those definitions
/// refer to follows from them.
static void addDefinitions(const Decl *D, ModuleBuilder &Builder) {
  if (!D || !mayHoldProjectCode(*D))
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    if (isWanted(*Function, Builder))
      Builder.symbol(Function);
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    if (!Variable->isTemplated() && Variable->isThisDeclarationADefinition() &&
        (Variable->isExternallyVisible() || Variable->isUsed() ||
         Variable->getType().isDestructedType()))
      Builder.symbol(Variable);
  } else if (const auto *Functions = dyn_cast<FunctionTemplateDecl>(D)) {
    if (Functions->isFirstDecl())
      for (const FunctionDecl *Instance : inOrder(make_filter_range(
               Functions->specializations(), [&](const FunctionDecl *F) {
                 return mayHoldProjectCode(*F) && isWanted(*F, Builder);
               })))
        Builder.symbol(Instance);
  } else if (const auto *Classes = dyn_cast<ClassTemplateDecl>(D)) {
    if (Classes->isFirstDecl())
      for (const CXXRecordDecl *Instance : inOrder(Classes->specializations()))
        addDefinitions(Instance, Builder);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    addDefinitions(dyn_cast_or_null<FunctionDecl>(Friend->getFriendDecl()),
                   Builder);
  } else if (const auto *Class = dyn_cast<CXXRecordDecl>(D);
             Class && !Class->isDependentContext()) {
    for (const Decl *Member : Class->decls())
      addDefinitions(Member, Builder);
  }
}

/// Whether the device pass has a use for D.
static bool isForDevice(const Decl &D) {
  return D.hasAttr<CUDADeviceAttr>() || D.hasAttr<CUDAGlobalAttr>() ||
         (D.hasAttr<CUDAConstantAttr>() &&
          !D.getAttr<CUDAConstantAttr>()->isImplicit());
}

/// Adds the device's version of what the host pass has lowered already.
static void addDeviceBody(ir::Module &Module, const ir::Function &Lowered) {
  ir::Symbol &Symbol = Module.Symbols[Lowered.Symbol];
  if (Symbol.Kind == ir::SymbolKind::Variable ||
      Symbol.Runs == ir::ExecutionSpace::Device ||
      Symbol.Runs == ir::ExecutionSpace::Kernel)
    return Module.Functions.replace(Symbol.Body, Lowered);
  Symbol.Runs = ir::ExecutionSpace::Both;
  Symbol.DeviceBody =
      ir::haveSameCode(Module, Module.Functions.load(Symbol.Body), Lowered)
          ? Symbol.Body
          : Module.Functions.add(Lowered);
}

bool lower(ASTContext &Context, const ParseFacts &Facts, ir::Module &Module,
           Part Which, Instantiator Instantiate) {
  ModuleBuilder Builder(Context, Facts, Module);
  Builder.Instantiate = Instantiate;
  Builder.LeavesDeviceCode = Which == Part::Host;
  Module.PerThreadStreams =
      Context.Idents.get("CUDA_API_PER_THREAD_DEFAULT_STREAM")
          .hasMacroDefinition();
  const LocationSet Errors(Context.getSourceManager(), Facts.Errors);
  const LocationSet Offloads(Context.getSourceManager(), Facts.Offloads);
  const LocationSet Skipped(Context.getSourceManager(), Facts.Skipped);
  ArchDependence Architecture(Context.getSourceManager(), Facts);
  for (const Decl *D : Facts.Precompiled)
    addDefinitions(D, Builder);
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    forEachDefinition(
        *D, [&](const Decl &Next) { addDefinitions(&Next, Builder); });

  auto MetError = [&] {
    return Builder.HasInstantiated && !Facts.Errors.empty();
  };
  while (!Builder.Pending.empty() && !MetError()) {
    const auto [D, Id] = Builder.Pending.front();
    Builder.Pending.pop_front();
    const bool HasBody = Module.Symbols[Id].Body != ir::None;
    if (HasBody && !isForDevice(*D))
      continue;
    FunctionLowering Lowering(Builder, Errors, Offloads, Skipped);
    const auto *Function = dyn_cast<FunctionDecl>(D);
    ir::Function Lowered = Function
                               ? Lowering.lowerFunction(Function)
                               : Lowering.lowerInitializer(cast<VarDecl>(D));
    Lowered.Symbol = Id;
    Lowered.ArchDependent =
        Which != Part::Device && Function && Architecture.affects(*Function);
    if (HasBody)
      addDeviceBody(Module, Lowered);
    else
      Module.Symbols[Id].Body = Module.Functions.add(Lowered);
  }
  std::ranges::stable_sort(Module.UnreadNames, {}, &ir::UnreadName::Name);
  Module.UnreadNames.erase(
      std::ranges::unique(Module.UnreadNames, {}, &ir::UnreadName::Name)
          .begin(),
      Module.UnreadNames.end());
  return !MetError() &&
         !(Builder.HasInstantiated && Builder.hasOutdatedTypes());
}

} // namespace cuptr::frontend
