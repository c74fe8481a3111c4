#include "checker/frontend/parse/Attempt.h"

#include "checker/frontend/dialect/ProjectMacros.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

/// Switches Clang to the device side after the prelude. The device pass keeps
/// the host's target and libraries, so that both passes have the same layouts
/// and share their precompiled headers.
class DeviceSwitch : public PPCallbacks {
public:
  explicit DeviceSwitch(CompilerInstance &CI) : CI(CI) {}

  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Left,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile &&
        Left == CI.getPreprocessor().getPredefinesFileID())
      CI.getLangOpts().CUDAIsDevice = true;
  }

private:
  CompilerInstance &CI;
};

} // namespace

std::unique_ptr<ASTConsumer> Attempt::watch(CompilerInstance &CI,
                                            const UnitContext &Unit,
                                            SourceFileSystem &Files,
                                            std::function<void()> AtEnd) {
  Preprocessor &PP = CI.getPreprocessor();
  PP.addPPCallbacks(
      defineForProject(PP,
                       compilerMacros(Unit.Flags, Unit.Options.CudaPath,
                                      Unit.Clang.libraryDirs(), Side),
                       RedefinesOwnMacro));
  PP.addPPCallbacks(
      createIncludeRecovery(PP, Unit.Job, Unit.Finder, Files, Includes));
  if (!Goal)
    return std::make_unique<ASTConsumer>();
  if (Goal == Part::Device)
    PP.addPPCallbacks(std::make_unique<DeviceSwitch>(CI));
  PP.addPPCallbacks(logConditionals(PP.getSourceManager(), Conditionals));
  Facts = collectFacts(PP, Macros);
  return createPruner({.LibraryCode = Unit.Options.Use.Pruning,
                       .DeviceCode = Goal == Part::Host,
                       .Postponed = &Postponed},
                      Classes, std::move(AtEnd));
}

} // namespace cuptr::frontend
