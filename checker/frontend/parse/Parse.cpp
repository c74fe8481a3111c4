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

static const Problem *missingHeaderIn(const Reading &Outcome) {
  const auto Found =
      llvm::find_if(Outcome.Result.Problems,
                    [](const Problem &P) { return !P.Header.empty(); });
  return Found == Outcome.Result.Problems.end() ? nullptr : &*Found;
}

/// Whether other files may call into it.
static bool hasCodeForOthers(const ir::Module &Module) {
  return llvm::any_of(Module.Symbols, [](const ir::Symbol &S) {
    return S.Defined && !S.Library && S.Kind == ir::SymbolKind::Function &&
           S.Link == ir::Linkage::External && S.Name != "main";
  });
}

/// A file that the default build needs is kept as that reads it. This is all
/// of it, if the build plainly leaves the macro off.
static void acceptDefault(const CompileJob &Job, Reading &Best) {
  const StringRef Macro = Best.Signs.OpenMacro;
  if (llvm::is_contained(Job.UndecidedMacros, Macro) ||
      Macro.contains("CUDA") || Macro.contains("GPU"))
    return;
  std::vector<Problem> &Problems = Best.Result.Problems;
  llvm::erase_if(Problems, [&](const Problem &P) {
    return P.Flag == ("-D" + Macro).str();
  });
  if (Problems.empty())
    Best.Result.Status = FileStatus::Full;
}

/// The default build leaves out most of the file's CUDA code, or a name that it
/// uses. It is read as the build would with that option on, and with each
/// further one that this calls for, unless it proves to be dead code.
static void readOptionalCode(CompileJob &Job, Reading &Best,
                             const ParseOptions &Options) {
  const std::string Macro = Best.Signs.OpenMacro;
  if (!Best.Signs.errors() && !Job.withheld(Macro) &&
      hasCodeForOthers(Best.Result.Module))
    return acceptDefault(Job, Best);
  BuildOption Option = findBuildOption(Macro, Job);
  if (!Option.IsMentioned && !Best.Signs.errors())
    Option.Ways.push_back({"-U" + Macro});
  llvm::append_range(Best.Result.Dependencies, Job.BuildFiles);

  const unsigned MostRounds = Best.Flags.UsesPython ? 2 : 5;
  std::string Missing;
  for (const std::vector<std::string> &Flags : Option.Ways) {
    CompileJob With = Job;
    llvm::append_range(With.ExtraFlags, Flags);
    std::string Next = Macro;
    for (unsigned Round = 0;
         Round < MostRounds && !Next.empty() && Missing.empty(); ++Round) {
      if (const OptionalLibrary *Library = Job.withheld(Next)) {
        Missing = Library->Header;
        break;
      }
      if (Round)
        With.ExtraFlags.push_back("-D" + Next);
      Reading Other = read(With, Options);
      if (Other.Result.Status == FileStatus::Full) {
        std::swap(Best, Other);
        Job = std::move(With);
        return inheritDependencies(Best, Other);
      }
      inheritDependencies(Best, Other);
      Next = Other.Signs.OpenMacro;
      if (const Problem *Why = missingHeaderIn(Other))
        Missing = Why->Header;
    }
  }
  if (!Missing.empty())
    Best.Result.Problems.insert(
        Best.Result.Problems.begin(),
        {"header '" + Missing + "' not found",
         "its code for '" + Macro +
             "' needs that; add its folder with -I, or install it",
         Missing});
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

  // Only a header that had to be guessed may show that it uses PyTorch.
  if (!Best.Flags.UsesPython && !Job.PythonDirs.empty() &&
      llvm::any_of(Best.Result.Problems, [](const Problem &P) {
        return pythonLibraryOf(P.Header).has_value();
      }))
    tryFlag("-isystem=" + Job.PythonDirs.front(), Job, Best, Options);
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
      !missingHeaderIn(Best))
    tryFlag("-std=gnu++20", Job, Best, Options);
  if (Best.Signs.errors() && !Best.Flags.StatesStandard &&
      !Job.OlderStandard.empty() && !Best.Flags.UsesPython &&
      !missingHeaderIn(Best))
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
