#include "checker/scan/Overwrites.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuptr::scan {
namespace {

struct Destination {
  StringRef Option, Path;

  Error refusal(const Twine &What) const {
    return createStringError(Option + " would overwrite '" + Path + "', " +
                             What + "; name another file");
  }
  Error spare(ArrayRef<StringRef> Inputs) const {
    if (any_of(Inputs,
               [&](StringRef Input) { return fs::equivalent(Input, Path); }))
      return refusal("which this scan reads");
    return Error::success();
  }
};

} // namespace

/// Those that are files already.
static SmallVector<Destination, 2> destinationsOf(const ScanOptions &Options) {
  SmallVector<Destination, 2> Result;
  if (Options.Output != "-" && fs::is_regular_file(Options.Output))
    Result.push_back({"-o", Options.Output});
  if (fs::is_regular_file(Options.Filter.NewBaseline))
    Result.push_back({"--write-baseline", Options.Filter.NewBaseline});
  return Result;
}

Error protect(const ScanOptions &Options, ArrayRef<StringRef> Inputs) {
  for (const Destination &D : destinationsOf(Options))
    if (Error E = D.spare(Inputs))
      return E;
  return Error::success();
}

static StringSet<> plannedInputs(const ScanOptions &Options,
                                 ArrayRef<PlannedUnit> Units) {
  StringSet<> Paths;
  Paths.insert_range(Options.Input.Paths);
  for (const PlannedUnit &U : Units) {
    Paths.insert(U.Job.File);
    for (const ModelFile &Model : U.Config.Analysis.Models)
      Paths.insert(Model.Path);
    StringRef Folder = sys::path::parent_path(U.Job.File);
    while (!Folder.empty() &&
           Paths.insert(joinPath(Folder, ".clang-tidy")).second)
      Folder = sys::path::parent_path(Folder);
  }
  return Paths;
}

Error protectPlanned(const ScanOptions &Options, ArrayRef<PlannedUnit> Units) {
  const auto &[Baseline, NewBaseline, Revision] = Options.Filter;
  if (!Options.Output.empty() && Options.Output != "-" &&
      !NewBaseline.empty() &&
      (realPath(Options.Output) == realPath(NewBaseline) ||
       fs::equivalent(Options.Output, NewBaseline)))
    return createStringError("-o and --write-baseline name the same file");
  for (const Destination &D : destinationsOf(Options)) {
    const StringSet<> Inputs = plannedInputs(Options, Units);
    if (Error E = D.spare(to_vector(Inputs.keys())))
      return E;
    // A baseline is meant to be written anew.
    if (D.Option == "-o")
      if (Error E = D.spare({Baseline}))
        return E;
    // Another shard may read it, or a unit whose parse crashed.
    if (fileKind(realPath(D.Path)) != FileKind::Other)
      return D.refusal("a source file");
  }
  return Error::success();
}

} // namespace cuptr::scan
