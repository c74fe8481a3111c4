#include "checker/scan/config/Settings.h"

#include "checker/scan/config/TidyFile.h"
#include "checker/support/Paths.h"
#include "checker/support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuptr::scan {

static bool turnsOn(StringRef Glob) { return !Glob.starts_with("-"); }
static bool namesCuptr(StringRef Glob) { return Glob.contains("cuptr"); }

static bool matches(StringRef Glob, StringRef Rule) {
  Glob.consume_front("-");
  auto Pattern = expectedToOptional(GlobPattern::create(Glob.ltrim()));
  return Pattern && Pattern->match(Rule);
}

static void applyGlobs(ArrayRef<std::string> Globs, ArrayRef<StringRef> All,
                       std::vector<std::string> &Selected) {
  for (StringRef Glob : Globs)
    for (StringRef Rule : All) {
      if (!matches(Glob, Rule))
        continue;
      llvm::erase(Selected, Rule);
      if (turnsOn(Glob))
        Selected.push_back(Rule.str());
    }
}

std::vector<std::string> selectRules(ArrayRef<StringRef> All,
                                     ArrayRef<std::string> FromFile,
                                     ArrayRef<std::string> FromCommandLine) {
  std::vector<std::string> Ours;
  copy_if(FromFile, std::back_inserter(Ours), namesCuptr);
  std::vector<std::string> Selected;
  if (any_of(Ours, turnsOn)) {
    applyGlobs(FromFile, All, Selected);
  } else if (!Ours.empty() || none_of(FromCommandLine, turnsOn)) {
    Selected = {All.begin(), All.end()};
    applyGlobs(Ours, All, Selected);
  }
  applyGlobs(FromCommandLine, All, Selected);
  return Selected;
}

static const std::string *findMisspelt(ArrayRef<std::string> Globs,
                                       ArrayRef<StringRef> All) {
  const std::string *Found = find_if(Globs, [&](StringRef Glob) {
    return namesCuptr(Glob) &&
           none_of(All, [&](StringRef Rule) { return matches(Glob, Rule); });
  });
  return Found == Globs.end() ? nullptr : Found;
}

Expected<std::vector<ModelFile>> readModelFiles(ArrayRef<std::string> Paths) {
  std::vector<ModelFile> Files;
  for (const std::string &Path : Paths) {
    Expected<std::string> Text = readText(Path);
    if (!Text)
      return createFileError(Path, Text.takeError());
    Files.push_back({Path, std::move(*Text)});
  }
  return Files;
}

bool Settings::showsHeader(StringRef Path) const {
  return (HeaderFilter.empty() || Regex(HeaderFilter).match(Path)) &&
         (ExcludeHeaderFilter.empty() ||
          !Regex(ExcludeHeaderFilter).match(Path));
}

Expected<Configuration> Configuration::create(Overrides CommandLine,
                                              std::vector<StringRef> Rules) {
  std::vector<std::string> Globs = splitGlobs(CommandLine.Checks);
  if (const std::string *Glob = findMisspelt(Globs, Rules))
    return createStringError("--checks: '" + *Glob +
                             "' matches no rule; 'cuptr explain' lists them");
  if (!Globs.empty() && selectRules(Rules, {}, Globs).empty())
    return createStringError("nothing to check: --checks leaves no rule on");
  for (std::string &Path : CommandLine.ModelFiles)
    Path = realPath(Path);
  return Configuration(std::move(CommandLine), std::move(Rules));
}

Expected<const Settings *> Configuration::forFile(StringRef Path) {
  StringRef Folder = sys::path::parent_path(Path);
  if (auto It = ByFolder.find(Folder); It != ByFolder.end())
    return &It->second;
  Expected<TidyFile> File = tidyFileFor(Folder, Remarks);
  if (!File)
    return File.takeError();
  if (const std::string *Glob = findMisspelt(File->Checks, AllRules))
    Remarks.push_back(".clang-tidy: '" + *Glob + "' in Checks matches no rule");

  std::vector<std::string> ModelPaths =
      splitModelPaths(File->Models.value_or(""), File->ModelsFolder);
  append_range(ModelPaths, CommandLine.ModelFiles);
  Expected<std::vector<ModelFile>> Models = readModelFiles(ModelPaths);
  if (!Models)
    return Models.takeError();

  Settings &S = ByFolder[Folder];
  S.Rules = selectRules(AllRules, File->Checks, splitGlobs(CommandLine.Checks));
  applyGlobs(File->WarningsAsErrors, AllRules, S.RulesAsErrors);
  S.ExtraFlags = File->ExtraArgsBefore;
  append_range(S.ExtraFlags, File->ExtraArgs);
  S.HeaderFilter = File->HeaderFilterRegex.value_or("");
  S.ExcludeHeaderFilter = File->ExcludeHeaderFilterRegex.value_or("");
  S.Analysis = {CommandLine.PageableMemoryAccess ||
                    File->PageableMemoryAccess.value_or(false),
                File->StrictAlignment.value_or(false), std::move(*Models),
                CommandLine.DumpStateAt, CommandLine.DumpVerdicts};
  return &S;
}

} // namespace cuptr::scan
