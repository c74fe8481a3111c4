#include "checker/tools/cuptr/Overwrites.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuptr::tools {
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
static SmallVector<Destination, 2> destinationsOf(const Invocation &I) {
  SmallVector<Destination, 2> Result;
  if (I.Output != "-" && fs::is_regular_file(I.Output))
    Result.push_back({"-o", I.Output});
  if (fs::is_regular_file(I.Filter.NewBaseline))
    Result.push_back({"--write-baseline", I.Filter.NewBaseline});
  return Result;
}

Error protect(const Invocation &I, ArrayRef<StringRef> Inputs) {
  for (const Destination &D : destinationsOf(I))
    if (Error E = D.spare(Inputs))
      return E;
  return Error::success();
}

static StringSet<> plannedInputs(const Invocation &I,
                                 ArrayRef<scan::Unit> Units) {
  StringSet<> Paths;
  Paths.insert_range(I.Input.Paths);
  for (const scan::Unit &U : Units) {
    Paths.insert(U.Job.File);
    for (const scan::ModelFile &Model : U.Config.Analysis.Models)
      Paths.insert(Model.Path);
    StringRef Folder = sys::path::parent_path(U.Job.File);
    while (!Folder.empty() &&
           Paths.insert(joinPath(Folder, ".clang-tidy")).second)
      Folder = sys::path::parent_path(Folder);
  }
  return Paths;
}

Error protectPlanned(const Invocation &I, ArrayRef<scan::Unit> Units) {
  const auto &[Baseline, NewBaseline, Revision] = I.Filter;
  if (!I.Output.empty() && I.Output != "-" && !NewBaseline.empty() &&
      (realPath(I.Output) == realPath(NewBaseline) ||
       fs::equivalent(I.Output, NewBaseline)))
    return createStringError("-o and --write-baseline name the same file");
  for (const Destination &D : destinationsOf(I)) {
    const StringSet<> Inputs = plannedInputs(I, Units);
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

} // namespace cuptr::tools
