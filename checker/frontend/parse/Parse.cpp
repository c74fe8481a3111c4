#include "checker/frontend/parse/Parse.h"

#include "checker/frontend/command/BuildOption.h"
#include "checker/frontend/command/Python.h"
#include "checker/frontend/command/StandardLibrary.h"
#include "checker/frontend/command/Toolkit.h"
#include "checker/frontend/headers/EmbeddedHeaders.h"
#include "checker/frontend/headers/Libraries.h"
#include "checker/frontend/parse/UnitParser.h"

using namespace clang;

namespace cuptr::frontend {
namespace {

/// What came of one choice of flags.
struct Reading {
  CompileFlags Flags;
  ParseResult Result;
  Misreading Signs;
};

} // namespace

/// Removes the options that Clang rejects.
static void dropRejectedOptions(CompileFlags &Flags,
                                const ParseOptions &Options) {
  for (std::string &Option : std::exchange(Flags.ClangOptions, {})) {
    Flags.ClangOptions.push_back(Option);
    llvm::Error Rejection = Compiler::create(Flags, Options).takeError();
    if (!Rejection)
      continue;
    Flags.ClangOptions.pop_back();
    const std::string Why = "flag '" + Option + "' cannot be used: " +
                            toString(std::move(Rejection));
    // Code is read for this machine, whatever processor the build is for.
    if (StringRef(Option).starts_with("-m"))
      Flags.Remarks.push_back(Why);
    else
      Flags.Gaps.push_back({Why});
  }
}

static Reading read(const CompileJob &Job, ParseOptions Options) {
  Reading Outcome{translateFlags(Job, *llvm::vfs::getRealFileSystem())};
  auto &[Flags, Result, Signs] = Outcome;
  std::vector<std::string> Toolkits;
  Options.CudaPath = toolkitOfJob(Job, Flags, Options.CudaPath, &Toolkits);

  adoptModelledLibraries(Job, Flags, &Toolkits);
  openKernelLibraries(Job, Flags);
  if (Flags.UsesPython && Options.CacheDir.empty())
    Options.CacheDir = Options.ScratchDir;
  Expected<Compiler> Clang = Compiler::create(Flags, Options);
  if (!Clang) {
    consumeError(Clang.takeError());
    dropRejectedOptions(Flags, Options);
    Clang = Compiler::create(Flags, Options);
  }
  Result.Remarks = Flags.Remarks;
  if (!Clang) {
    Result.Status = FileStatus::Failed;
    Result.Problems.push_back({toString(Clang.takeError())});
    return Outcome;
  }
  Signs = parseUnit(Job, Options, Flags, *Clang, Result);
  markKernelLibraries(Flags, Result.Module);
  llvm::append_range(Result.Dependencies, Toolkits);
  if (Result.Status != FileStatus::Full)
    if (auto Why = missingStandardHeaders(Clang->libraryDirs(), Flags.Lang))
      Result.Problems = {*Why};
  return Outcome;
}

/// The choice between two readings rests on both.
static void inheritDependencies(Reading &Best, Reading &Other) {
  std::vector<std::string> &Paths = Best.Result.Dependencies;
  llvm::append_range(Paths, Other.Result.Dependencies);
  llvm::sort(Paths);
  Paths.erase(llvm::unique(Paths), Paths.end());
  Best.Result.Digests.merge(Other.Result.Digests);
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

  inheritDependencies(Best, Other);
}

/// Reads Job with Flags, and with each further macro that its code turns out to
/// lie behind. If all of it can be read so, that replaces Best.
static bool tryOption(const std::vector<std::string> &Flags, CompileJob &Job,
                      Reading &Best, const ParseOptions &Options) {
  constexpr unsigned MostMacros = 4;
  CompileJob With = Job;
  llvm::append_range(With.ExtraFlags, Flags);
  for (unsigned Round = 0; Round < MostMacros; ++Round) {
    Reading Other = read(With, Options);
    const std::string Next = Other.Signs.OpenMacro;
    const bool IsFull = Other.Result.Status == FileStatus::Full;
    if (IsFull)
      std::swap(Best, Other);
    inheritDependencies(Best, Other);
    if (IsFull) {
      Job = std::move(With);
      return true;
    }
    if (Next.empty() || Other.Signs.errors())
      break;
    With.ExtraFlags.push_back("-D" + Next);
  }
  return false;
}

/// The default build leaves out most of the file's CUDA code. It is read as the
/// build would with that option on, unless it proves to be dead code.
static void readOptionalCode(CompileJob &Job, Reading &Best,
                             const ParseOptions &Options) {
  const std::string Macro = Best.Signs.OpenMacro;
  const BuildOption Option = findBuildOption(Macro, Job);
  llvm::append_range(Best.Result.Dependencies, Job.BuildFiles);
  if (llvm::is_contained(Job.WithheldMacros, Macro))
    return;
  for (const std::vector<std::string> &Flags : Option.Ways)
    if (tryOption(Flags, Job, Best, Options))
      return;
  if (!Option.IsMentioned)
    tryOption({"-U" + Macro}, Job, Best, Options);
}

std::function<bool(StringRef)> installedHeaders(StringRef CudaPath,
                                                std::vector<std::string> Dirs) {
  if (const std::optional<Compiler> Clang =
          llvm::expectedToOptional(Compiler::create({}, {CudaPath.str()})))
    llvm::append_range(Dirs, Clang->libraryDirs());
  return [Dirs](StringRef Name) {
    const std::string Ending = ("/" + Name).str();
    return pythonLibraryOf(Name) == PythonLibrary::Torch ||
           llvm::any_of(Dirs,
                        [&](const std::string &Dir) {
                          return llvm::sys::fs::exists(Dir + Ending);
                        }) ||
           llvm::any_of(embeddedHeaders(), [&](const EmbeddedHeader &Header) {
             return Header.Name.ends_with(Ending);
           });
  };
}

ParseResult parse(const CompileJob &Given, const ParseOptions &Options) {
  CompileJob Job = Given;
  Reading Best = read(Job, Options);
  auto HasErrors = [&] { return Best.Result.Status != FileStatus::Full; };
  auto LacksHeader = [&] {
    return llvm::any_of(Best.Result.Problems,
                        [](const Problem &P) { return !P.Header.empty(); });
  };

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
  if (HasErrors() && !Best.Flags.StatesStandard &&
      Best.Flags.Lang != Language::C && Best.Signs.suggestsNewerStandard() &&
      !LacksHeader())
    tryFlag("-std=gnu++20", Job, Best, Options);
  if (Best.Signs.errors() && !Best.Flags.StatesStandard &&
      !Job.OlderStandard.empty() && !Best.Flags.UsesPython && !LacksHeader())
    tryFlag(Job.OlderStandard, Job, Best, Options);
  if (!Job.BuildFiles.empty() && !Best.Signs.OpenMacro.empty())
    readOptionalCode(Job, Best, Options);
  llvm::append_range(Best.Result.AssumedFlags,
                     llvm::drop_begin(Job.ExtraFlags, Given.ExtraFlags.size()));
  // These come first, since errors mostly follow from them.
  const std::vector<Problem> &Gaps = Best.Flags.Gaps;
  Best.Result.Problems.insert(Best.Result.Problems.begin(), Gaps.begin(),
                              Gaps.end());
  if (!Gaps.empty())
    Best.Result.Status = std::max(Best.Result.Status, FileStatus::Partial);
  return std::move(Best.Result);
}

} // namespace cuptr::frontend
