#include "checker/frontend/parse/UnitParser.h"

#include "checker/frontend/command/Command.h"
#include "checker/frontend/dialect/Workarounds.h"
#include "checker/frontend/headers/AmbiguousComment.h"
#include "checker/frontend/headers/HeaderFinder.h"
#include "checker/frontend/headers/SourceFileSystem.h"
#include "checker/frontend/parse/GuessReview.h"
#include "checker/frontend/parse/PrecompiledLead.h"
#include "checker/frontend/parse/SideComparison.h"
#include "checker/support/Paths.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

/// Reads one translation unit, as often as it takes.
class UnitParser : private ASTFrontendAction {
public:
  UnitParser(const CompileJob &Job, const ParseOptions &Options,
             const CompileFlags &Flags, Compiler &Clang, ParseResult &Result);

  /// Returns what the errors say about the flags.
  Misreading run();

private:
  void readCode(Directives Seen);
  void runPass(Part Goal, Pass Side);
  /// Without a lead or the file.
  std::shared_ptr<CompilerInvocation> createInvocation();
  /// Prepares another attempt, if one may fare better than the current one.
  bool prepareRetry();
  void report(FileStatus Status, Problem Why);
  void reportAmbiguousComments(const SourceManager &SM);
  /// Reports what may make the text that was parsed another than the build's.
  void reviewText(Preprocessor &PP);

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override;
  void ExecuteAction() override;
  bool needsRetry() const;
  /// Nothing if postponed code has spoilt the result. See `lower`.
  std::optional<ir::Module> lowerCode(CompilerInstance &CI);
  void finishAttempt(CompilerInstance &CI);

  const CompileJob &Job;
  const ParseOptions &Options;
  const CompileFlags &Flags;
  Compiler &Clang;
  ParseResult &Result;
  IntrusiveRefCntPtr<SourceFileSystem> Files = new SourceFileSystem;
  std::vector<IncludeDir> ProjectDirs;
  HeaderFinder Finder;
  const UnitContext Unit{Job, Options, Flags, Clang, Finder};
  Prelude Layers, Minimal;
  std::shared_ptr<CompilerInvocation> OnLayers;
  std::vector<Lead> Leads;
  Workarounds Dialect;
  Misreading Signs;

  // Of the current attempt.
  std::unique_ptr<Attempt> Current;
  std::optional<PrecompiledLead> Shared;
  bool Done = false;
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
  llvm::sort(Result.IncludedFiles);
  Result.IncludedFiles.erase(llvm::unique(Result.IncludedFiles),
                             Result.IncludedFiles.end());
  Result.Dependencies = Files->dependencies();
  Result.Digests = Files->digests();
  Result.Digests.insert(Flags.OptionFileDigests.begin(),
                        Flags.OptionFileDigests.end());
  return Signs;
}

void UnitParser::readCode(Directives Seen) {
  if (Seen.LibraryHeaders.contains("torch/torch.h") &&
      llvm::is_contained(Flags.Macros, "-DTORCH_API_INCLUDE_EXTENSION_H"))
    Seen.LibraryHeaders.insert("torch/extension.h");
  Layers = choosePrelude(Flags.Lang, Seen);
  Minimal = minimalPrelude(Flags.Lang, Seen);
  if (Options.Tallies && Clang.precompiles() && !Options.Inspect)
    Leads = findLeads(Job.File, *Files, Finder);
  const ParseResult Blank = Result;
  if (Flags.Lang != Language::Cuda || !Seen.MentionsSide) {
    runPass(Part::Whole, Pass::Host);
    // The scan of the text does not follow an `#include` of a macro.
    if (!Result.Module.needsDevicePass())
      return;
  } else if (Options.Use.SinglePass &&
             sidesLookAlikeToHost(*createInvocation(), Leads, Unit, Files)) {
    runPass(Part::Whole, Pass::Device);
    if (!Dialect.widenedAFunction())
      return;
  }
  Result = Blank;
  runPass(Part::Host, Pass::Host);
  if (Result.Status != FileStatus::Failed)
    runPass(Part::Device, Pass::Device);
}

void UnitParser::runPass(Part Goal, Pass Side) {
  do {
    Current = std::make_unique<Attempt>(Goal, Side, Dialect);
    if (Options.Use.Pruning && !Options.Inspect && !Dialect.changeTheAst())
      Current->Postponed.holdDeviceCode();
    Done = false;
    std::shared_ptr<CompilerInvocation> Invocation = createInvocation();
    Shared =
        PrecompiledLead::choose(Leads, *Invocation, *Current, Unit, *Files);
    setInput(*Invocation, Job.File);
    Clang.run(std::move(Invocation), *this, Files, Current->Errors);
  } while (!Done && prepareRetry());
  Signs.merge(Current->Errors.misreading());
  if (!Done)
    report(FileStatus::Failed, Current->Errors.fatalProblem().value_or(Problem{
                                   "Clang could not start to read it"}));
}

std::shared_ptr<CompilerInvocation> UnitParser::createInvocation() {
  if (!OnLayers)
    OnLayers = Clang.startWith(Layers, *Files, Finder);
  auto Invocation = std::make_shared<CompilerInvocation>(*OnLayers);
  llvm::append_range(Invocation->getPreprocessorOpts().Includes,
                     Flags.ForcedIncludes);
  Dialect.defineMacros(Invocation->getPreprocessorOpts());

  using namespace clang::frontend;
  constexpr IncludeDirGroup Groups[] = {Quoted, Angled, System, After};
  auto &Entries = Invocation->getHeaderSearchOpts().UserEntries;
  for (const IncludeDir &Dir : llvm::reverse(ProjectDirs))
    Entries.emplace(Entries.begin(), Dir.Path, Groups[Dir.Kind],
                    /*IsFramework=*/false, /*IgnoreSysRoot=*/true);
  return Invocation;
}

bool UnitParser::prepareRetry() {
  // A workaround may change the text of the lead.
  Leads.clear();
  OnLayers.reset();
  if (Shared && (!Shared->wasPassed() || Current->Errors.fatalProblem())) {
    Dialect.forgetPending();
    return true;
  }
  if (Dialect.arePending()) {
    Dialect.adopt(*Files);
    return true;
  }
  // A layer may declare a name that the project has a use of its own for, and a
  // lead may have instantiated what the file goes on to specialise.
  return std::exchange(Layers, Minimal) != Minimal || Shared;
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
  return Current->watch(CI, Unit, *Files, [&] { finishAttempt(CI); });
}

void UnitParser::reportAmbiguousComments(const SourceManager &SM) {
  for (FileID File : make_first_range(Current->Conditionals))
    if (std::optional<size_t> At = findAmbiguousComment(SM.getBufferData(File)))
      report(
          FileStatus::Partial,
          {"a comment ends in byte 0x5C after a non-ASCII byte, so it may or "
           "may not take in the next line",
           llvm::formatv("end it with a full stop; see {0}:{1}",
                         SM.getFileEntryRefForID(File)->getName(),
                         SM.getLineNumber(File, *At))});
}

static Problem describeOpenMacro(const std::string &Macro) {
  if (Macro == HeaderQuery)
    return {"its CUDA code depends on a header that '__has_include' looks for",
            "add the build's include folders with -I"};
  return {"its CUDA code depends on '" + Macro + "', which no flag sets",
          meansCudaLanguage(Macro)
              ? "pass -x cu, or -x c++ if the build does not use nvcc for it"
              : "pass -D" + Macro + ", or -U" + Macro +
                    " if the build leaves it undefined",
          "", meansCudaLanguage(Macro) ? "-x=cu" : "-D" + Macro};
}

void UnitParser::reviewText(Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  // A missing header may be what would define the macros.
  const UnresolvedIncludes &Includes = Current->Includes;
  const bool HasOwnCommand = Job.File == Job.ListedFile;
  if (Current->Goal == Part::Device || !Includes.Missing.empty() ||
      (HasOwnCommand && Includes.Guessed.empty()))
    return;
  const ParseError *Error = Current->Errors.firstError();
  const StringRef Cause = Error ? StringRef(Error->Description.Cause) : "";
  const bool LacksName =
      Error && (Error->LacksName || Cause.starts_with("no member named"));
  const SkippedCuda Skipped = findSkippedCuda(
      Job, LacksName ? Cause.split('\'').second.split('\'').first : "",
      Current->Conditionals, PP, Flags, *Files, Finder);
  if (!Error)
    for (Problem &Why :
         reviewGuesses(Includes, Current->Conditionals, Skipped, SM, *Files))
      report(FileStatus::Partial, std::move(Why));

  if (!HasOwnCommand && !Skipped.NameBehind.empty()) {
    Signs.OpenMacro = Skipped.NameBehind;
    for (Problem &Why : Result.Problems)
      if (Why.Cause == Cause) {
        Why.Flag = "-D" + Skipped.NameBehind;
        Why.Remedy = "it is declared only with " + Why.Flag + "; see " +
                     StringRef(Why.Remedy).split("see ").second.str();
      }
  }
  const std::string &Macro = Skipped.BulkBehind;
  if (HasOwnCommand || Macro.empty())
    return;
  if (meansCudaLanguage(Macro))
    Signs.noticeSkippedCuda();
  else if (Macro != HeaderQuery && Signs.OpenMacro.empty())
    Signs.OpenMacro = Macro;
  report(FileStatus::Partial, describeOpenMacro(Macro));
}

void UnitParser::ExecuteAction() {
  CompilerInstance &CI = getCompilerInstance();
  CI.createSema(TU_Complete, nullptr);
  Current->Errors.watch(CI.getSema());
  Dialect.beforeParse(CI);
  if (Shared)
    Shared->restore(CI, *Current);
  ASTFrontendAction::ExecuteAction();
}

bool UnitParser::needsRetry() const {
  return Current->Errors.fatalProblem() || Dialect.arePending() ||
         (Shared && !Shared->wasPassed());
}

std::optional<ir::Module> UnitParser::lowerCode(CompilerInstance &CI) {
  // Kernels are mangled by side, and both passes must agree on their names. A
  // name that Clang cannot mangle is no fault of the file's.
  auto SetLowering = [&,
                      IsDevicePass = CI.getLangOpts().CUDAIsDevice](bool On) {
    CI.getLangOpts().CUDAIsDevice = IsDevicePass && !On;
    CI.getDiagnostics().setSuppressAllDiagnostics(On);
  };
  auto Instantiate = [&](const FunctionDecl &Function) {
    SetLowering(false);
    const bool Did = Current->Postponed.instantiate(Function, CI.getSema());
    SetLowering(true);
    return Did;
  };
  ir::Module Module = Result.Module;
  SetLowering(true);
  const bool IsSound = lower(CI.getASTContext(), *Current->Facts, Module,
                             *Current->Goal, Instantiate);
  SetLowering(false);
  return IsSound ? std::optional(std::move(Module)) : std::nullopt;
}

void UnitParser::finishAttempt(CompilerInstance &CI) {
  if (needsRetry())
    return;
  if (Current->Goal == Part::Whole && Current->Side == Pass::Device)
    Current->Facts->ArchDependent.clear();
  std::optional<ir::Module> Lowered;
  if (!Current->Postponed.empty()) {
    while (!Lowered && Current->Facts->Errors.empty())
      Lowered = lowerCode(CI);
    // Where there are errors, dead code is lowered too.
    if (!Lowered)
      Current->Postponed.instantiateAll(CI.getSema());
    if (needsRetry())
      return;
  }

  reportAmbiguousComments(CI.getSourceManager());
  // Where a header is missing, errors are taken to follow from that.
  const UnresolvedIncludes &Includes = Current->Includes;
  for (const Problem &Why : Includes.Missing)
    report(FileStatus::Partial, Why);
  if (const ParseError *Error = Current->Errors.firstError();
      Error && Includes.Missing.empty()) {
    if ((Layers != Minimal || Shared) && Current->Errors.involvesLibrary())
      return;
    report(FileStatus::Partial,
           Includes.explain(*Error, CI.getSourceManager()));
  }
  reviewText(CI.getPreprocessor());
  for (FileID File : make_first_range(Current->Conditionals))
    Result.IncludedFiles.push_back(sourcePath(
        CI.getSourceManager().getFileEntryRefForID(File)->getName()));
  Dialect.afterParse(CI.getASTContext());
  Result.Module = Lowered ? std::move(*Lowered) : *lowerCode(CI);
  if (Options.Inspect)
    Options.Inspect(CI.getASTContext());
  Done = true;
}

Misreading parseUnit(const CompileJob &Job, const ParseOptions &Options,
                     const CompileFlags &Flags, Compiler &Clang,
                     ParseResult &Result) {
  return UnitParser(Job, Options, Flags, Clang, Result).run();
}

} // namespace cuptr::frontend
