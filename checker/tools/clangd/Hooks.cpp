// clangd has no interface for plugins, so the linker's --wrap stands in for
// one. Each hook adjusts a call, and passes it on to the real function.

#include "checker/scan/config/Settings.h"
#include "checker/scan/config/TidyFile.h"
#include "checker/tools/clangd/Commands.h"
#include "checker/tools/clangd/Dialect.h"
#include "checker/tools/clangd/Preamble.h"
#include "checker/tools/clangd/RuleLinks.h"
#include "checker/tools/clangd/Symbols.h"
#include "rules/core/Check.h"

#include "clang-tidy/ClangTidyOptions.h"
#include "clang/Frontend/CompilerInstance.h"

/// Declares Name, which clangd's calls reach, and Real, which they were for.
#define HOOK(Symbol, Name, Real, ...)                                          \
  std::type_identity_t<__VA_ARGS__> Name asm("__wrap_" Symbol),                \
      Real asm("__real_" Symbol)

using namespace clang;

namespace cuptr::tools {

using Database = std::unique_ptr<tooling::CompilationDatabase>;
using TidyProvider =
    llvm::function_ref<void(tidy::ClangTidyOptions &, StringRef)>;
using FileSystem = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

HOOK(MANGLE_COMMAND, mangleCommand, realMangleCommand,
     void(const void *, tooling::CompileCommand &, StringRef));

void mangleCommand(const void *Mangler, tooling::CompileCommand &Command,
                   StringRef File) {
  translateCommand(Command, File);
  realMangleCommand(Mangler, Command, File);
}

HOOK(INFER_COMMANDS, inferCommands, realInferCommands, Database(Database));

Database inferCommands(Database Listed) {
  const tooling::CompilationDatabase &Entries = *Listed;
  return lendCudaCommands(Entries, realInferCommands(std::move(Listed)));
}

HOOK(IS_FAST_CHECK, isFastCheck, realIsFastCheck,
     std::optional<bool>(StringRef));

/// clangd leaves out a check whose speed it does not know.
std::optional<bool> isFastCheck(StringRef Name) {
  return Name.starts_with("cuptr-") ? true : realIsFastCheck(Name);
}

HOOK(TIDY_OPTIONS, tidyOptions, realTidyOptions,
     tidy::ClangTidyOptions(TidyProvider, StringRef));

/// Turns on the rules that `cuptr check` would run.
tidy::ClangTidyOptions tidyOptions(TidyProvider Provider, StringRef File) {
  tidy::ClangTidyOptions Options = realTidyOptions(Provider, File);
  // There is none under --clang-tidy=false.
  if (!Provider)
    return Options;
  std::string Checks = Options.Checks.value_or("");
  Options.Checks = Checks + ",-cuptr-*," +
                   llvm::join(scan::selectRules(rules::ruleNames(),
                                                scan::splitGlobs(Checks), {}),
                              ",");
  return Options;
}

HOOK(DIAGNOSTICS_TO_JSON, diagnosticsToJson, realDiagnosticsToJson,
     llvm::json::Value(const void *));

llvm::json::Value diagnosticsToJson(const void *Params) {
  llvm::json::Value Published = realDiagnosticsToJson(Params);
  linkRulePages(Published);
  return Published;
}

HOOK(BUILD_PREAMBLE, buildPreamble, realBuildPreamble,
     decltype(PrecompiledPreamble::Build));

llvm::ErrorOr<PrecompiledPreamble>
buildPreamble(const CompilerInvocation &Invocation,
              const llvm::MemoryBuffer *Main, PreambleBounds Bounds,
              IntrusiveRefCntPtr<DiagnosticsEngine> Diagnostics,
              FileSystem Files, std::shared_ptr<PCHContainerOperations> Formats,
              bool InMemory, StringRef Folder, PreambleCallbacks &Callbacks) {
  if (Invocation.getLangOpts().CUDA) {
    Files = withJoinedLaunches(std::move(Files));
    acceptNvccCode(*Diagnostics);
  }
  AnalysablePreamble Analysable(Callbacks);
  return realBuildPreamble(Invocation, Main, Bounds, std::move(Diagnostics),
                           std::move(Files), std::move(Formats), InMemory,
                           Folder, Analysable);
}

HOOK(PREPARE_COMPILER, prepareCompiler, realPrepareCompiler,
     std::unique_ptr<CompilerInstance>(std::unique_ptr<CompilerInvocation>,
                                       const PrecompiledPreamble *,
                                       std::unique_ptr<llvm::MemoryBuffer>,
                                       FileSystem, DiagnosticConsumer &));

std::unique_ptr<CompilerInstance>
prepareCompiler(std::unique_ptr<CompilerInvocation> Invocation,
                const PrecompiledPreamble *Preamble,
                std::unique_ptr<llvm::MemoryBuffer> Main, FileSystem Files,
                DiagnosticConsumer &Consumer) {
  bool IsCuda = Invocation->getLangOpts().CUDA;
  if (IsCuda) {
    Main = withJoinedLaunches(std::move(Main));
    Files = withJoinedLaunches(std::move(Files));
  }
  std::unique_ptr<CompilerInstance> Compiler =
      realPrepareCompiler(std::move(Invocation), Preamble, std::move(Main),
                          std::move(Files), Consumer);
  if (Compiler && IsCuda)
    acceptNvccCode(Compiler->getDiagnostics());
  return Compiler;
}

} // namespace cuptr::tools
