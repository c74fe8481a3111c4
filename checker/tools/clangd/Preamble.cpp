#include "checker/tools/clangd/Preamble.h"

#include "checker/frontend/parse/Pruner.h"

#include "clang/Frontend/CompilerInstance.h"

using namespace clang;

namespace cuptr::tools {

void AnalysablePreamble::BeforeExecute(CompilerInstance &CI) {
  // After a missing header, Clang would drop code and keep quiet about it.
  CI.getDiagnostics().setFatalsAsError(true);
  Recorder.emplace(CI.getPreprocessor());
  Next.BeforeExecute(CI);
}

void AnalysablePreamble::AfterExecute(CompilerInstance &CI) {
  Recorder->publish();
  Next.AfterExecute(CI);
}

bool AnalysablePreamble::shouldSkipFunctionBody(Decl *D) {
  const FunctionDecl *Function = D->getAsFunction();
  return Function && frontend::isBodyUnused(*Function) &&
         Next.shouldSkipFunctionBody(D);
}

} // namespace cuptr::tools
