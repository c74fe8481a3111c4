#include "checker/scan/shard/ShardOrigin.h"

#include "checker/frontend/command/Toolkit.h"
#include "checker/ir/Wire.h"
#include "checker/report/Sources.h"
#include "checker/scan/cache/FileStates.h"
#include "checker/scan/project/Listing.h"
#include "checker/scan/project/Outline.h"
#include "checker/support/Digest.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <set>

using namespace llvm;

namespace cuptr::scan {

/// Whether a slash after Start, a part of a flag, begins an absolute path.
static bool precedesPath(StringRef Start) {
  return Start.empty() || StringRef("=@\"'").contains(Start.back()) ||
         (Start.starts_with("-") && Start.size() == 2) ||
         (Start.starts_with("-i") && !Start.contains('='));
}

/// Flag with its absolute paths made relative to Root. Those outside it, such
/// as a toolkit's, differ between machines and are left out.
static std::string portable(StringRef Flag, StringRef Root) {
  std::string Result;
  for (StringRef Item : split(Flag, ',')) {
    StringRef Start = Item.take_until([](char C) { return C == '/'; });
    StringRef Path = Item.drop_front(Start.size()).rtrim("\"'");
    if (Path.empty() || !precedesPath(Start)) {
      Result += Item;
    } else {
      const std::string Real = realPath(Path);
      Result += Start;
      if (isUnder(Real, Root))
        Result += Real.substr(Root.size());
    }
    Result += ',';
  }
  return Result;
}

static std::string describe(const Settings &S) {
  std::vector<StringRef> Models;
  for (const ModelFile &Model : S.Analysis.Models)
    Models.push_back(Model.Text);
  std::vector<std::string> Rules = S.Rules, Errors = S.RulesAsErrors;
  llvm::sort(Rules);
  llvm::sort(Errors);
  std::set<StringRef> Patterns;
  for (const PathGlob &Glob : S.Lists.Exclude)
    Patterns.insert(Glob.Pattern);
  return wire::encode(Rules, Errors, Models, join(Patterns, "\n"),
                      S.Analysis.PageableMemoryAccess,
                      S.Analysis.StrictAlignment, S.HeaderFilter,
                      S.ExcludeHeaderFilter);
}

static std::vector<FileDigest> contentsOf(const Plan &P) {
  const Listing Tree = listFiles(P.Root);
  std::set<std::string> Paths(Tree.Files.begin(), Tree.Files.end());
  for (const PlannedUnit &U : P.Units)
    if (isUnder(U.Job.File, P.Root))
      Paths.insert(U.Job.File);
  // Tables such as `ops.def`, and option files. Other files may be large data,
  // or the shards themselves.
  StringSet<> Named;
  for (const std::string &Path : Paths)
    for (const std::string &Include : outlineFile(Path).Includes)
      Named.insert(sys::path::filename(Include));
  for (const PlannedUnit &U : P.Units)
    for (StringRef Flag :
         concat<const std::string>(U.Job.Flags, U.Job.ExtraFlags))
      Named.insert(Flag.substr(Flag.find_last_of("/=@") + 1));
  for (const std::string &Path : Tree.Others)
    if (Named.contains(sys::path::filename(Path)))
      Paths.insert(Path);

  FileStates States;
  std::vector<FileDigest> Contents;
  for (const std::string &Path : Paths)
    Contents.push_back(
        {report::relativeTo(Path, P.Root).str(), States.stateOf(Path).str()});
  return Contents;
}

/// A path that only one side has, or whose digests differ. Else nothing.
static StringRef firstDifference(ArrayRef<FileDigest> A,
                                 ArrayRef<FileDigest> B) {
  auto [InA, InB] = std::ranges::mismatch(A, B, [](auto &X, auto &Y) {
    return X.Path == Y.Path && X.Digest == Y.Digest;
  });
  if (InA == A.end())
    return InB == B.end() ? StringRef() : InB->Path;
  return InB == B.end() ? InA->Path : std::min(InA->Path, InB->Path);
}

ShardOrigin ShardOrigin::of(const Plan &P, StringRef CudaPath) {
  std::vector<std::string> Files, Flags, Configs;
  for (const PlannedUnit &U : P.Units) {
    Files.push_back(report::relativeTo(U.Job.File, P.Root).str());
    std::vector<std::string> Own;
    for (const std::string &Flag : concat<const std::string>(
             U.Job.Flags, U.Job.ExtraFlags, U.Job.Environment))
      Own.push_back(portable(Flag, P.Root));
    Flags.push_back(digest(wire::encode(Own)));
    Configs.push_back(digest(describe(U.Config)));
  }
  // The variables that name folders hold paths of the machine.
  for (StringRef Name : frontend::FlagVariables)
    if (!Name.ends_with("PATH"))
      for (const std::string Value = sys::Process::GetEnv(Name).value_or("");
           StringRef Flag : split(Value, ' '))
        Flags.push_back(portable(Flag, P.Root));
  std::string Toolkit = "the built-in declarations";
  if (!CudaPath.empty()) {
    const unsigned Version = frontend::toolkitVersion(CudaPath);
    Toolkit =
        "CUDA " + utostr(Version / 1000) + "." + utostr(Version % 1000 / 10);
  }
  return {digest(wire::encode(Files)), digest(wire::encode(Flags)),
          digest(wire::encode(Configs)), Toolkit, contentsOf(P)};
}

std::string ShardOrigin::differenceFrom(const ShardOrigin &Other) const {
  if (Files != Other.Files)
    return "other files";
  SmallVector<std::string> Parts;
  if (StringRef Path = firstDifference(Contents, Other.Contents); !Path.empty())
    Parts.push_back("another state of '" + Path.str() + "'");
  if (Flags != Other.Flags)
    Parts.push_back("other compiler flags");
  if (Settings != Other.Settings)
    Parts.push_back("other rules, models or settings");
  if (Toolkit != Other.Toolkit)
    Parts.push_back(Toolkit + " instead of " + Other.Toolkit);
  return join(Parts, "; ");
}

} // namespace cuptr::scan
