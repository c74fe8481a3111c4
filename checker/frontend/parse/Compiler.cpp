#include "checker/frontend/parse/Compiler.h"

#include "checker/frontend/command/Command.h"
#include "checker/frontend/command/Toolkit.h"
#include "checker/frontend/dialect/ErrorLog.h"
#include "checker/frontend/headers/EmbeddedHeaders.h"
#include "checker/frontend/headers/HeaderFinder.h"
#include "checker/frontend/headers/SourceFileSystem.h"
#include "checker/frontend/parse/PrecompileAction.h"
#include "checker/frontend/parse/Pruner.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

class LayerAction : public PrecompileAction {
public:
  explicit LayerAction(bool Prunes) : Prunes(Prunes) {}

private:
  std::unique_ptr<ASTConsumer> watch(CompilerInstance &) override {
    return createPruner({.LibraryCode = Prunes}, Classes);
  }

  bool Prunes;
  ProjectClasses Classes;
};

class LayerErrors : public DiagnosticConsumer {
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (!isOnlyClangsComplaint(Info.getID()))
      DiagnosticConsumer::HandleDiagnostic(Level, Info);
  }
};

} // namespace

static std::string emptyFile() { return (VirtualRoot + "/empty").str(); }

/// Covers what a precompiled header owes to this build of cuptr.
static std::string buildKey() {
  static const std::string Key = [] {
    std::string Parts = getClangFullVersion() + CUPTR_PRECOMPILER_DIGEST;
    for (const EmbeddedHeader &Header : embeddedHeaders())
      Parts += llvm::utohexstr(llvm::xxh3_64bits(Header.Text));
    return Parts;
  }();
  return Key;
}

Compiler::Compiler(const ParseOptions &Parsing)
    : CacheDir(Parsing.Use.PrecompiledHeaders ? Parsing.CacheDir : ""),
      Prunes(Parsing.Use.Pruning), OnPrecompiled(Parsing.OnPrecompiled),
      Virtual(llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()) {
  auto Add = [&](const Twine &Path, StringRef Text) {
    Virtual->addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(Text));
  };
  Add(emptyFile(), "");
  for (const EmbeddedHeader &Header : embeddedHeaders())
    Virtual->addFileNoOwn(VirtualRoot + "/" + Header.Name, 0,
                          {Header.Text, Header.Name});
  // Clang's CUDA headers include "cuda.h", and nvcc's do not. A forwarder next
  // to them is found first, so a project may have a cuda.h of its own.
  if (!Parsing.CudaPath.empty())
    Add(resourceDir() + "/include/cuda.h",
        "#include \"" + toolkitIncludeDir(Parsing.CudaPath) + "/cuda.h\"\n");
}

Expected<Compiler> Compiler::create(const CompileFlags &Flags,
                                    const ParseOptions &Parsing) {
  std::vector<std::string> Command =
      libraryCommand(Flags, Parsing.CudaPath, VirtualRoot);
  // The driver looks for GCC's headers starting from its own place.
  Command.front() = CUPTR_CLANG_DRIVER;
  Command.insert(Command.end(),
                 {"-resource-dir=" + resourceDir(), "-Wno-everything", "-w",
                  "-fno-spell-checking", "-fno-caret-diagnostics",
                  "-fno-color-diagnostics", "-ftemplate-backtrace-limit=0",
                  "-ffile-compilation-dir=.", "-fuse-cuid=none", emptyFile()});

  TextDiagnosticBuffer Messages;
  DiagnosticOptions DiagOptions;
  CreateInvocationOptions Options;
  Options.Diags = llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
      DiagnosticIDs::create(), DiagOptions, &Messages,
      /*ShouldOwnClient=*/false);
  Compiler Result(Parsing);
  Result.Base = createInvocation(
      llvm::map_to_vector(Command, [](auto &Word) { return Word.c_str(); }),
      Options);
  // An unknown processor shows only when the target is made.
  if (Result.Base) {
    TargetOptions Machine = Result.Base->getTargetOpts();
    delete TargetInfo::CreateTargetInfo(*Options.Diags, Machine);
  }
  if (Messages.err_begin() != Messages.err_end())
    return llvm::createStringError(Messages.err_begin()->second);
  if (!Result.Base)
    return llvm::createStringError("Clang cannot use the flags");

  CompilerInvocation &Base = *Result.Base;
  Base.getFrontendOpts().DisableFree = false;
  Base.getFrontendOpts().SkipFunctionBodies = true;
  Base.getLangOpts().GPUAllowDeviceInit = true;

  Base.getPreprocessorOpts().DisablePragmaDebugCrash = true;
  // Some of Clang's errors lose no code.
  Base.getPreprocessorOpts().AllowPCHWithCompilerErrors = true;
  // The key and the store's own check cover more than Clang's validation does.
  Base.getPreprocessorOpts().DisablePCHOrModuleValidation =
      DisableValidationForModuleKind::All;
  return Result;
}

std::vector<std::string> Compiler::libraryDirs() const {
  std::vector<std::string> Dirs;
  for (const auto &Entry : Base->getHeaderSearchOpts().UserEntries)
    Dirs.push_back(Entry.Path);
  return Dirs;
}

std::shared_ptr<CompilerInvocation>
Compiler::invocationOn(StringRef Pch, MacroList Macros,
                       std::vector<std::string> Includes) const {
  auto Invocation = std::make_shared<CompilerInvocation>(*Base);
  PreprocessorOptions &Options = Invocation->getPreprocessorOpts();
  Options.ImplicitPCHInclude = Pch;
  Options.Macros = std::move(Macros);
  Options.Includes = std::move(Includes);
  return Invocation;
}

std::string Compiler::mount(StringRef Text) {
  std::string Path =
      (VirtualRoot + "/" + llvm::utohexstr(llvm::xxh3_64bits(Text)) + ".h")
          .str();
  Virtual->addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(Text));
  return Path;
}

std::string Compiler::mount(const StoredPch &Pch) {
  // Named by content, as a layer is valid only on the bytes it was built on.
  std::string Path =
      (VirtualRoot + "/" + llvm::utohexstr(Pch.Checksum) + ".pch").str();
  if (!Virtual->exists(Path))
    Virtual->addFileNoOwn(Path, 0, {Pch.Bytes, "precompiled header"});
  return Path;
}

std::string Compiler::keyOf(const CompilerInvocation &Invocation) const {
  return buildKey() + (Prunes ? "pruned" : "whole") +
         llvm::join(Invocation.getCC1CommandLine(), "\n");
}

const StoredPch *Compiler::load(const std::string &Key,
                                llvm::function_ref<BuiltPch()> Build) {
  std::optional<StoredPch> &Pch = Loaded[Key];
  if (!Pch)
    Pch = Build ? loadOrBuildPch(CacheDir, Key, Build) : loadPch(CacheDir, Key);
  return Pch ? &*Pch : nullptr;
}

std::shared_ptr<CompilerInvocation> Compiler::startWith(const Prelude &Layers,
                                                        SourceFileSystem &Files,
                                                        HeaderFinder &Finder) {
  ArrayRef<std::string> Rest = Layers;
  MacroList Macros = Base->getPreprocessorOpts().Macros;
  std::string Top;
  auto Depend = [&](StringRef Path) { Files.addDependency(Path); };
  for (; !Rest.empty() && !CacheDir.empty(); Rest = Rest.drop_front()) {
    MacroList Later = Macros;
    const StoredPch *Pch = loadLayer(Rest.front(), Top, Later);
    if (!Pch || any_of(Pch->Inputs, [&](StringRef Path) {
          return Finder.isOverridden(Path, Depend);
        }))
      break;

    Macros = std::move(Later);
    for_each(Pch->Inputs, Depend);
    Top = mount(*Pch);
  }
  return invocationOn(Top, std::move(Macros), Rest);
}

/// A macro that the layer never mentions can as well be defined after it, so
/// targets that differ only in such macros share the layer.
const StoredPch *Compiler::loadLayer(StringRef Layer, StringRef Below,
                                     MacroList &Macros) {
  MacroList Early;
  auto MoveEarly = [&](auto BearsOnLayer) {
    auto Bears = [&](const MacroList::value_type &Macro) {
      return BearsOnLayer(StringRef(Macro.first).take_until([](char C) {
        return C == '=' || C == '(';
      }));
    };
    llvm::copy_if(Macros, std::back_inserter(Early), Bears);
    return std::erase_if(Macros, Bears) != 0;
  };
  // These nearly always do, and would cost a wasted build.
  MoveEarly(
      [](StringRef Name) { return Name.starts_with("_") || Name == "NDEBUG"; });

  while (true) {
    auto Invocation = invocationOn(Below, Early, {Layer.str()});
    const StoredPch *Pch =
        load(keyOf(*Invocation), [&] { return precompileLayer(Invocation); });
    if (!Pch)
      return nullptr;
    if (!MoveEarly([&](StringRef Name) { return Pch->mentions(Name); }))
      return Pch->Bytes.empty() ? nullptr : Pch;
  }
}

IntrusiveRefCntPtr<SourceFileSystem> Compiler::newFileSystem() const {
  auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>();
  for (const std::string &Dir : libraryDirs())
    Files->addLibraryDir(Dir);
  return Files;
}

BuiltPch Compiler::precompileLayer(
    std::shared_ptr<CompilerInvocation> Invocation) const {
  Invocation->getLangOpts().CompilingPCH = true;
  Invocation->getLangOpts().PCHInstantiateTemplates = true;

  const IntrusiveRefCntPtr<SourceFileSystem> Files = newFileSystem();
  LayerAction Action(Prunes);
  LayerErrors Errors;
  run(std::move(Invocation), Action, Files, Errors);
  Action.Result.Inputs = Files->dependencies();
  if (Errors.getNumErrors())
    Action.Result.Bytes.clear();
  if (OnPrecompiled)
    OnPrecompiled();
  return std::move(Action.Result);
}

void Compiler::run(std::shared_ptr<CompilerInvocation> Invocation,
                   FrontendAction &Action,
                   IntrusiveRefCntPtr<SourceFileSystem> Files,
                   DiagnosticConsumer &Diagnostics) const {
  auto Overlay =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(std::move(Files));
  Overlay->pushOverlay(Virtual);
  CompilerInstance Instance(std::move(Invocation));
  Instance.setVirtualFileSystem(std::move(Overlay));
  Instance.createDiagnostics(&Diagnostics, /*ShouldOwnClient=*/false);
  Instance.ExecuteAction(Action);
}

void setInput(CompilerInvocation &Invocation, StringRef File) {
  FrontendInputFile &Input = Invocation.getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(File, Input.getKind());
}

} // namespace cuptr::frontend
