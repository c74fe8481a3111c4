#include "checker/frontend/parse/Parse.h"

#include "checker/frontend/command/Toolkit.h"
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
  llvm::append_range(Result.Dependencies, Toolkits);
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
  // These come first, since errors mostly follow from them.
  const std::vector<Problem> &Gaps = Best.Flags.Gaps;
  Best.Result.Problems.insert(Best.Result.Problems.begin(), Gaps.begin(),
                              Gaps.end());
  if (!Gaps.empty())
    Best.Result.Status = std::max(Best.Result.Status, FileStatus::Partial);
  return std::move(Best.Result);
}

} // namespace cuptr::frontend
