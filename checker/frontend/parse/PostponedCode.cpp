#include "checker/frontend/parse/PostponedCode.h"

#include "checker/frontend/lower/FunctionKinds.h"
#include "checker/frontend/lower/ModuleBuilder.h"

#include "clang/Sema/Sema.h"

using namespace clang;

namespace cuptr::frontend {

bool PostponedCode::postpone(FunctionDecl &Instance) {
  if (Wanted == Nothing ||
      (Wanted == DeviceCode && (!isLoweredOnDemand(Instance) ||
                                !Instance.isDefinedOutsideFunctionOrMethod())))
    return false;
  if (Waiting.insert(&Instance).second)
    InOrder.push_back(&Instance);
  return true;
}

void PostponedCode::takeOver(ExternalSemaSource &Header, Sema &Actions) {
  SmallVector<Sema::PendingImplicitInstantiation> Queued;
  Header.ReadPendingInstantiations(Queued);
  for (const auto &Next : Queued)
    if (auto *Function = dyn_cast<FunctionDecl>(Next.first);
        !Function || ModuleBuilder::isLibrary(Function) || !postpone(*Function))
      Actions.PendingInstantiations.push_back(Next);
}

bool PostponedCode::instantiate(const FunctionDecl &Function, Sema &Actions) {
  if (!Waiting.erase(&Function))
    return false;
  auto *Instance = const_cast<FunctionDecl *>(&Function);
  Actions.InstantiateFunctionDefinition(
      Instance->getPointOfInstantiation(), Instance, /*Recursive=*/true,
      /*DefinitionRequired=*/false, /*AtEndOfTU=*/true);
  return true;
}

void PostponedCode::instantiateAll(Sema &Actions) {
  Wanted = Nothing;
  for (const FunctionDecl *Function : std::exchange(InOrder, {}))
    instantiate(*Function, Actions);
}

void PostponedCode::instantiateLibraries(Sema &Actions) {
  auto &Queue = Actions.PendingInstantiations;
  std::vector<Sema::PendingImplicitInstantiation> Kept;
  for (const auto &Next : std::exchange(Queue, {}))
    if (ModuleBuilder::isLibrary(Next.first))
      Queue.push_back(Next);
    else
      Kept.push_back(Next);
  Wanted = Everything;
  // With this, Sema keeps in the queue what has no definition yet.
  auto &Language = const_cast<LangOptions &>(Actions.getLangOpts());
  Language.PCHInstantiateTemplates = true;
  Actions.PerformPendingInstantiations();
  Language.PCHInstantiateTemplates = false;
  llvm::append_range(Queue, Kept);
  for (FunctionDecl *Function : InOrder)
    Queue.emplace_back(Function, Function->getPointOfInstantiation());
}

} // namespace cuptr::frontend
