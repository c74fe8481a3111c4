#include "checker/tools/tidy/UnitAnalysis.h"

#include "checker/frontend/lower/Lower.h"
#include "checker/scan/stages/CheckProgram.h"
#include "checker/support/DeepStack.h"
#include "checker/tools/tidy/PreambleFacts.h"

#include "clang/AST/ASTContext.h"

namespace cuptr::tools {

std::shared_ptr<UnitAnalysis> UnitAnalysis::of(clang::Preprocessor &PP) {
  // A unit's checks are all set up on one thread, one after another.
  thread_local std::weak_ptr<UnitAnalysis> Latest;
  std::shared_ptr<UnitAnalysis> Analysis = Latest.lock();
  if (Analysis && Analysis->Reader == &PP)
    return Analysis;
  Latest = Analysis = std::make_shared<UnitAnalysis>();
  Analysis->Reader = &PP;
  Analysis->Facts = collectFactsAfterPreamble(PP);
  return Analysis;
}

/// Without --cuda-host-only, clang-tidy reads a file as the device does. A body
/// that depends on `__CUDA_ARCH__` then says nothing about the host.
static void moveBodiesToDevice(ir::Module &Module) {
  for (ir::Symbol &S : Module.Symbols) {
    if (S.Body == ir::None || !Module.Functions.isArchDependent(S.Body))
      continue;
    if (S.Runs == ir::ExecutionSpace::Device ||
        S.Runs == ir::ExecutionSpace::Kernel)
      S.DeviceBody = S.Body;
    else
      S.Body = ir::None;
  }
}

llvm::Error UnitAnalysis::run(clang::ASTContext &Context,
                              const scan::AnalysisOptions &Options) {
  // From a fatal error on, Clang keeps quiet about the code that it drops.
  if (Context.getDiagnostics().hasFatalErrorOccurred())
    return llvm::Error::success();

  std::optional<llvm::Expected<rules::CheckResult>> Result;
  onDeepStack([&] {
    ir::Module Module;
    frontend::lower(Context, *Facts, Module);
    if (Context.getLangOpts().CUDAIsDevice)
      moveBodiesToDevice(Module);
    Result = scan::checkProgram(ir::singleUnitProgram(), {&Module}, Options);
  }).join();
  if (!*Result)
    return Result->takeError();
  Findings = std::move((*Result)->Findings);
  Incomplete = (*Result)->Incomplete.front();
  return llvm::Error::success();
}

} // namespace cuptr::tools
