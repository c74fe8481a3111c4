#include "checker/frontend/parse/Parse.h"

#include "checker/frontend/command/Command.h"
#include "checker/frontend/dialect/ErrorLog.h"
#include "checker/frontend/dialect/ProjectMacros.h"
#include "checker/frontend/dialect/Repairs.h"
#include "checker/frontend/headers/HeaderFinder.h"
#include "checker/frontend/headers/SourceFileSystem.h"
#include "checker/frontend/lower/Lower.h"
#include "checker/frontend/parse/Compiler.h"
#include "checker/frontend/parse/FactCollector.h"
#include "checker/frontend/parse/HostView.h"
#include "checker/frontend/parse/IncludeRecovery.h"
#include "checker/frontend/parse/Pruner.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

/// Makes the host's parse into the device's once the prelude is over. Keeping
/// the host's target and libraries gives both passes the same layouts, and lets
/// them share their precompiled headers.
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

/// Reads one translation unit, as often as it takes.
class UnitParser : private ASTFrontendAction {
public:
  UnitParser(const CompileJob &Job, const ParseOptions &Options,
             const CompileFlags &Flags, Compiler &Clang, ParseResult &Result);

  /// Returns what the errors say about the flags.
  Misreading run();

private:
  /// One run of Clang.
  struct Attempt {
    Attempt(std::optional<Part> Goal, Pass Side, Repairs &Mender)
        : Goal(Goal), Side(Side), Errors(Mender) {}

    std::optional<Part> Goal; ///< What to lower. Without one, it preprocesses.
    Pass Side;
    ErrorLog Errors;
    UnresolvedIncludes Includes;
    std::shared_ptr<ParseFacts> Facts;
    std::optional<uint64_t> HostView;
    bool Done = false;
  };

  void readCode(const Directives &Seen);
  bool sidesLookAlikeToHost();
  void runPass(Part Goal, Pass Side);
  std::shared_ptr<CompilerInvocation> createInvocation();
  /// Prepares another attempt, if one may fare better than the current one.
  bool mend();
  void report(FileStatus Status, Problem Why);

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override;
  void ExecuteAction() override;

  const CompileJob &Job;
  const ParseOptions &Options;
  const CompileFlags &Flags;
  Compiler &Clang;
  ParseResult &Result;
  IntrusiveRefCntPtr<SourceFileSystem> Files = new SourceFileSystem;
  std::vector<IncludeDir> ProjectDirs;
  HeaderFinder Finder;
  Prelude Layers;
  Repairs Mender;
  Misreading Signs;
  std::unique_ptr<Attempt> Current;
};

/// What came of one choice of flags.
struct Reading {
  CompileFlags Flags;
  ParseResult Result;
  Misreading Signs;
};

} // namespace

static std::vector<IncludeDir> withoutLibraries(std::vector<IncludeDir> Dirs,
                                                const Compiler &Clang) {
  for (const std::string &Library : Clang.libraryDirs())
    llvm::erase_if(Dirs, [&](const IncludeDir &Dir) {
      return llvm::sys::fs::equivalent(Dir.Path, Library);
    });
  return Dirs;
}

UnitParser::UnitParser(const CompileJob &Job, const ParseOptions &Options,
                       const CompileFlags &Flags, Compiler &Clang,
                       ParseResult &Result)
    : Job(Job), Options(Options), Flags(Flags), Clang(Clang), Result(Result),
      ProjectDirs(
          withoutLibraries(projectIncludeDirs(Flags, Options.CudaPath), Clang)),
      Finder(Job, ProjectDirs, Clang.libraryDirs()) {}

Misreading UnitParser::run() {
  if (Files->text(Job.File)) {
    for (const std::string &Dir : Clang.libraryDirs())
      Files->addLibraryDir(Dir);
    readCode(Flags.Lang == Language::C
                 ? Directives()
                 : scanDirectives(Job.File, Flags, *Files, Finder));
  } else {
    StringRef Why = Files->whyHidden(Job.File);
    report(FileStatus::Failed,
           {"cannot be read: " + (Why.empty() ? "no such file" : Why.str())});
  }

  for (const std::string &Path : Flags.OptionFiles)
    Files->addDependency(Path);
  Result.Dependencies = Files->dependencies();
  Result.Digests = Files->digests();
  Result.Digests.insert(Flags.OptionFileDigests.begin(),
                        Flags.OptionFileDigests.end());
  return Signs;
}

void UnitParser::readCode(const Directives &Seen) {
  Layers = choosePrelude(Flags.Lang, Seen);
  const ParseResult Blank = Result;
  if (Flags.Lang != Language::Cuda || !Seen.MentionsArchitecture) {
    runPass(Part::Whole, Pass::Host);
    // The scan of the text does not follow an `#include` of a macro.
    if (!Result.Module.needsDevicePass())
      return;
  } else if (Options.Use.SinglePass && sidesLookAlikeToHost()) {
    runPass(Part::Whole, Pass::Device);
    if (!Mender.widenedAFunction())
      return;
  }
  Result = Blank;
  runPass(Part::Host, Pass::Host);
  if (Result.Status != FileStatus::Failed)
    runPass(Part::Device, Pass::Device);
}

bool UnitParser::sidesLookAlikeToHost() {
  auto ViewOf = [&](Pass Side) {
    Current = std::make_unique<Attempt>(std::nullopt, Side, Mender);
    DiagnosticConsumer Ignored;
    Clang.run(createInvocation(), *this, Files, Ignored);
    return Current->HostView;
  };
  const std::optional<uint64_t> View = ViewOf(Pass::Host);
  return View && View == ViewOf(Pass::Device);
}

void UnitParser::runPass(Part Goal, Pass Side) {
  do {
    Current = std::make_unique<Attempt>(Goal, Side, Mender);
    Clang.run(createInvocation(), *this, Files, Current->Errors);
  } while (!Current->Done && mend());
  Signs.merge(Current->Errors.misreading());
  if (!Current->Done)
    report(FileStatus::Failed, Current->Errors.fatalProblem().value_or(Problem{
                                   "Clang could not start to read it"}));
}

std::shared_ptr<CompilerInvocation> UnitParser::createInvocation() {
  std::shared_ptr<CompilerInvocation> Invocation =
      Clang.startWith(Layers, *Files, Finder);
  FrontendInputFile &Input = Invocation->getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(Job.File, Input.getKind());
  llvm::append_range(Invocation->getPreprocessorOpts().Includes,
                     Flags.ForcedIncludes);
  Mender.defineMacros(Invocation->getPreprocessorOpts());

  using namespace clang::frontend;
  constexpr IncludeDirGroup Groups[] = {Quoted, Angled, System, After};
  auto &Entries = Invocation->getHeaderSearchOpts().UserEntries;
  for (const IncludeDir &Dir : llvm::reverse(ProjectDirs))
    Entries.emplace(Entries.begin(), Dir.Path, Groups[Dir.Kind],
                    /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
  return Invocation;
}

bool UnitParser::mend() {
  if (Mender.arePending()) {
    Mender.adopt(*Files);
    return true;
  }
  // A layer may declare a name that the project has a use of its own for.
  Prelude Minimal = minimalPrelude(Flags.Lang);
  return std::exchange(Layers, Minimal) != Minimal;
}

void UnitParser::report(FileStatus Status, Problem Why) {
  Result.Status = std::max(Result.Status, Status);
  if (llvm::none_of(Result.Problems, [&](const Problem &Known) {
        return Known.Cause == Why.Cause;
      }))
    Result.Problems.push_back(std::move(Why));
}

std::unique_ptr<ASTConsumer> UnitParser::CreateASTConsumer(CompilerInstance &CI,
                                                           StringRef) {
  Preprocessor &PP = CI.getPreprocessor();
  PP.addPPCallbacks(
      defineForProject(PP, nvccMacros(Flags, Options.CudaPath, Current->Side)));
  PP.addPPCallbacks(
      createIncludeRecovery(PP, Finder, *Files, Current->Includes));
  if (!Current->Goal)
    return std::make_unique<ASTConsumer>();
  if (Current->Goal == Part::Device)
    PP.addPPCallbacks(std::make_unique<DeviceSwitch>(CI));
  Current->Facts = collectFacts(PP);
  return createPruner({.LibraryCode = Options.Use.Pruning,
                       .DeviceCode = Current->Goal == Part::Host});
}

void UnitParser::ExecuteAction() {
  CompilerInstance &CI = getCompilerInstance();
  if (!Current->Goal) {
    Current->HostView = digestHostView(CI.getPreprocessor());
    return;
  }
  CI.createSema(TU_Complete, nullptr);
  Current->Errors.watch(CI.getSema());
  Mender.beforeParse(CI);
  ASTFrontendAction::ExecuteAction();
  if (Current->Errors.fatalProblem() || Mender.arePending())
    return;

  // Where a header is missing, errors are taken to follow from that.
  const UnresolvedIncludes &Includes = Current->Includes;
  for (const Problem &Why : Includes.Missing)
    report(FileStatus::Partial, Why);
  if (const ParseError *Error = Current->Errors.firstError();
      Error && Includes.Missing.empty()) {
    if (Layers != minimalPrelude(Flags.Lang))
      return;
    report(FileStatus::Partial,
           Includes.explain(*Error, CI.getSourceManager()));
  }
  Mender.afterParse(CI.getASTContext());
  // Kernels are mangled by side, and both passes must agree on their names.
  CI.getLangOpts().CUDAIsDevice = false;
  if (Current->Goal == Part::Whole && Current->Side == Pass::Device)
    Current->Facts->ArchDependent.clear();
  lower(CI.getASTContext(), *Current->Facts, Result.Module, *Current->Goal);
  if (Options.Inspect)
    Options.Inspect(CI.getASTContext());
  Current->Done = true;
}

static Reading read(const CompileJob &Job, const ParseOptions &Options) {
  Reading Outcome{translateFlags(Job, *llvm::vfs::getRealFileSystem())};
  auto &[Flags, Result, Signs] = Outcome;
  Result.Remarks = Flags.Remarks;

  Expected<Compiler> Clang = Compiler::create(Flags, Options);
  if (!Clang) {
    Result.Remarks.push_back("ignoring '" +
                             llvm::join(Flags.ClangOptions, " ") +
                             "': " + toString(Clang.takeError()));
    Flags.ClangOptions.clear();
    Clang = Compiler::create(Flags, Options);
  }
  if (!Clang) {
    Result.Status = FileStatus::Failed;
    Result.Problems.push_back({toString(Clang.takeError())});
    return Outcome;
  }
  Signs = UnitParser(Job, Options, Flags, *Clang, Result).run();
  return Outcome;
}

/// Adds Flag to Job and replaces Best, if the file reads better with it.
static void tryFlag(StringRef Flag, CompileJob &Job, Reading &Best,
                    const ParseOptions &Options) {
  Job.ExtraFlags.push_back(Flag.str());
  Reading Other = read(Job, Options);
  auto Harm = [](const Reading &R) {
    return std::pair(R.Result.Status, R.Signs.errors());
  };
  if (Harm(Other) < Harm(Best))
    std::swap(Best, Other);
  else
    Job.ExtraFlags.pop_back();

  // The choice rests on both readings.
  std::vector<std::string> &Paths = Best.Result.Dependencies;
  llvm::append_range(Paths, Other.Result.Dependencies);
  llvm::sort(Paths);
  Paths.erase(llvm::unique(Paths), Paths.end());
  Best.Result.Digests.merge(Other.Result.Digests);
}

ParseResult parse(const CompileJob &Given, const ParseOptions &Options) {
  CompileJob Job = Given;
  Reading Best = read(Job, Options);
  auto HasErrors = [&] { return Best.Result.Status != FileStatus::Full; };

  if (HasErrors() && Best.Flags.Lang != Language::Cuda &&
      Best.Signs.suggestsCuda()) {
    if (!Best.Flags.StatesLanguage && Job.Compiler.empty())
      tryFlag("-x=cu", Job, Best, Options);
    else
      Best.Result.Problems.insert(Best.Result.Problems.begin(),
                                  {"it has CUDA code, but is not read as CUDA",
                                   "pass -x cu if nvcc builds it so"});
  }
  if (HasErrors() && !Best.Flags.StatesStandard &&
      Best.Signs.suggestsOlderStandard())
    tryFlag("-std=c++14", Job, Best, Options);
  llvm::append_range(Best.Result.AssumedFlags,
                     llvm::drop_begin(Job.ExtraFlags, Given.ExtraFlags.size()));
  return std::move(Best.Result);
}

} // namespace cuptr::frontend
