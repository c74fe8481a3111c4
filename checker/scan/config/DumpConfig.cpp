#include "checker/scan/config/DumpConfig.h"

#include "checker/report/Sources.h"
#include "checker/scan/config/TidyFile.h"
#include "checker/support/Wording.h"

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::scan {

/// A pattern that starts at another folder is made absolute.
static std::string listOf(ArrayRef<PathGlob> Globs, StringRef Folder) {
  std::vector<std::string> Patterns;
  for (const auto &[Pattern, Base] : Globs) {
    StringRef Rest = Pattern;
    const bool MeansTheSame = Base == Folder ||
                              !Rest.rtrim('/').contains('/') ||
                              sys::path::is_absolute(Rest);
    Rest.consume_front("./");
    std::string Shown = MeansTheSame ? Pattern : (Base + "/" + Rest).str();
    if (!is_contained(Patterns, Shown))
      Patterns.push_back(std::move(Shown));
  }
  return join(Patterns, ";");
}

void dumpConfig(const Settings &Config, StringRef Folder, raw_ostream &OS) {
  std::vector<std::string> Models;
  for (const ModelFile &Model : Config.Analysis.Models)
    Models.push_back(report::pathFromRoot(Model.Path, Folder));

  clang::tidy::ClangTidyOptions Options;
  Options.Checks = "-cuptr-*," + join(Config.Rules, ",");
  Options.WarningsAsErrors = join(Config.RulesAsErrors, ",");
  Options.HeaderFilterRegex =
      Config.HeaderFilter.empty() ? ".*" : Config.HeaderFilter;
  Options.ExcludeHeaderFilterRegex = Config.ExcludeHeaderFilter;
  Options.ExtraArgsBefore = Config.FlagsBefore;
  Options.ExtraArgs = Config.FlagsAfter;
  Options.RemovedArgs = Config.RemovedFlags;
  auto Set = [&](StringRef Key, StringRef Value) {
    Options.CheckOptions[Key] = Value;
  };
  Set(PageableOption, toStringRef(Config.Analysis.PageableMemoryAccess));
  Set(StrictAlignmentOption, toStringRef(Config.Analysis.StrictAlignment));
  Set(ModelsOption, join(Models, ";"));
  Set(ExcludeOption, listOf(Config.Lists.Exclude, Folder));
  Set(AllowPartialOption, listOf(Config.Lists.AllowPartial, Folder));

  OS << "# The settings in " << printable(Folder) << '\n';
  for (const std::string &Path : Config.TidyFiles)
    OS << "# From " << printable(Path) << '\n';
  OS << clang::tidy::configurationAsText(Options);
}

} // namespace cuptr::scan
