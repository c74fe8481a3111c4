#include "checker/scan/shard/ShardOrigin.h"

#include "checker/frontend/command/Toolkit.h"
#include "checker/ir/Wire.h"
#include "checker/report/Sources.h"
#include "checker/support/Digest.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"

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
  return wire::encode(Rules, Errors, Models, S.Analysis.PageableMemoryAccess,
                      S.Analysis.StrictAlignment, S.HeaderFilter,
                      S.ExcludeHeaderFilter);
}

ShardOrigin ShardOrigin::of(const Plan &P, StringRef CudaPath) {
  std::vector<std::string> Files, Flags, Configs;
  for (const Unit &U : P.Units) {
    Files.push_back(report::relativeTo(U.Job.File, P.Root).str());
    std::vector<std::string> Own;
    for (const std::string &Flag :
         concat<const std::string>(U.Job.Flags, U.Job.ExtraFlags))
      Own.push_back(portable(Flag, P.Root));
    Flags.push_back(digest(wire::encode(Own)));
    Configs.push_back(digest(describe(U.Config)));
  }
  std::string Toolkit = "the built-in declarations";
  if (!CudaPath.empty()) {
    const unsigned Version = frontend::toolkitVersion(CudaPath);
    Toolkit =
        "CUDA " + utostr(Version / 1000) + "." + utostr(Version % 1000 / 10);
  }
  return {digest(wire::encode(Files)), digest(wire::encode(Flags)),
          digest(wire::encode(Configs)), Toolkit};
}

std::string ShardOrigin::differenceFrom(const ShardOrigin &Other) const {
  if (Files != Other.Files)
    return "other files";
  SmallVector<std::string> Parts;
  if (Flags != Other.Flags)
    Parts.push_back("other compiler flags");
  if (Settings != Other.Settings)
    Parts.push_back("other rules, models or settings");
  if (Toolkit != Other.Toolkit)
    Parts.push_back(Toolkit + " instead of " + Other.Toolkit);
  return join(Parts, "; ");
}

} // namespace cuptr::scan
