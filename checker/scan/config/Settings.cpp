#include "checker/scan/config/Settings.h"

#include "checker/report/filters/nolint/RuleNames.h"
#include "checker/scan/config/TidyFile.h"
#include "checker/support/Paths.h"

#include "clang-tidy/GlobList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuptr::scan {

static bool turnsOn(StringRef Glob) { return !Glob.starts_with("-"); }
static bool namesCuptr(StringRef Glob) { return Glob.contains("cuptr"); }

static std::vector<std::string> matching(ArrayRef<std::string> Globs,
                                         ArrayRef<StringRef> All) {
  const std::string Text = join(Globs, ",");
  const clang::tidy::GlobList List(Text);
  std::vector<std::string> Rules;
  for (StringRef Rule : All)
    if (List.contains(Rule))
      Rules.push_back(Rule.str());
  return Rules;
}

std::vector<std::string> selectRules(ArrayRef<StringRef> All,
                                     ArrayRef<std::string> FromFile,
                                     ArrayRef<std::string> FromCommandLine) {
  std::vector<std::string> Globs;
  copy_if(FromFile, std::back_inserter(Globs), namesCuptr);
  if (any_of(Globs, turnsOn))
    Globs = FromFile;
  else if (!Globs.empty() || none_of(FromCommandLine, turnsOn))
    Globs.insert(Globs.begin(), "*");
  append_range(Globs, FromCommandLine);
  return matching(Globs, All);
}

Expected<std::vector<ModelFile>> readModelFiles(ArrayRef<std::string> Paths) {
  std::vector<ModelFile> Files;
  for (const std::string &Path : Paths) {
    Expected<std::string> Text = readYaml(Path, MaxModelsMegabytes);
    if (!Text)
      return Text.takeError();
    Files.push_back({Path, std::move(*Text)});
  }
  return Files;
}

bool Settings::showsHeader(StringRef Path) const {
  return (HeaderFilter.empty() || Regex(HeaderFilter).match(Path)) &&
         (ExcludeHeaderFilter.empty() ||
          !Regex(ExcludeHeaderFilter).match(Path));
}

Expected<PathGlobs> commandLineGlobs(StringRef Option,
                                     ArrayRef<std::string> Patterns,
                                     StringRef WorkingDir, StringRef Root) {
  Expected<PathGlobs> Globs = boundedGlobs(Patterns, WorkingDir);
  if (!Globs)
    return createStringError(Option + ": " + toString(Globs.takeError()));
  for (StringRef Pattern : Patterns)
    if (!Pattern.starts_with(".") && Root != WorkingDir)
      Globs->push_back({Pattern.str(), Root.str()});
  return Globs;
}

Expected<Configuration> Configuration::create(Overrides CommandLine,
                                              std::vector<StringRef> Rules,
                                              StringRef Root) {
  const std::vector<std::string> Globs = splitGlobs(CommandLine.Checks);
  if (Error E = verifyGlobSizes(Globs))
    return createStringError("--checks: " + toString(std::move(E)));
  for (const std::string &Glob : Globs)
    if (std::string Complaint = report::complaintAbout(Glob, Rules);
        !Complaint.empty())
      return createStringError("--checks: " + Complaint);
  if (!Globs.empty() && selectRules(Rules, {}, Globs).empty())
    return createStringError("nothing to check: --checks leaves no rule on");
  for (std::string &Path : CommandLine.ModelFiles)
    Path = realPath(Path);

  FileLists Lists;
  const std::string Here = realPath(".");
  if (Error E = commandLineGlobs("--exclude", CommandLine.Exclude, Here, Root)
                    .moveInto(Lists.Exclude))
    return E;
  if (Error E = commandLineGlobs("--allow-partial", CommandLine.AllowPartial,
                                 Here, Root)
                    .moveInto(Lists.AllowPartial))
    return E;
  Configuration Result(std::move(CommandLine), std::move(Rules));
  // The empty path is the parent of the file system's root.
  Result.ListsByFolder[""] = std::move(Lists);
  return Result;
}

static void appendNew(PathGlobs &Globs, ArrayRef<PathGlob> More) {
  for (const PathGlob &Glob : More)
    if (!is_contained(Globs, Glob))
      Globs.push_back(Glob);
}

const FileLists &Configuration::listsFor(StringRef Folder) {
  if (auto It = ListsByFolder.find(Folder); It != ListsByFolder.end())
    return It->second;
  FileLists Lists = listsFor(sys::path::parent_path(Folder));
  // A mistake in the file is reported if a unit takes its settings from it.
  std::vector<std::string> Unreported;
  if (sys::fs::exists(joinPath(Folder, TidyFileName)))
    if (auto File = expectedToOptional(tidyFileFor(Folder, Unreported))) {
      appendNew(Lists.Exclude, File->Exclude);
      appendNew(Lists.AllowPartial, File->AllowPartial);
    }
  return ListsByFolder[Folder] = std::move(Lists);
}

bool Configuration::excludes(StringRef Path) {
  return report::anyMatches(listsFor(sys::path::parent_path(Path)).Exclude,
                            Path);
}

Expected<const Settings *> Configuration::forFolder(StringRef Folder) {
  if (auto It = ByFolder.find(Folder); It != ByFolder.end())
    return &It->second;
  Expected<TidyFile> File = tidyFileFor(Folder, Remarks, AllRules);
  if (!File)
    return File.takeError();
  std::vector<std::string> ModelPaths =
      splitModelPaths(File->Models, File->ModelsFolder);
  append_range(ModelPaths, CommandLine.ModelFiles);
  Expected<std::vector<ModelFile>> Models = readModelFiles(ModelPaths);
  if (!Models)
    return Models.takeError();

  Settings &S = ByFolder[Folder];
  S.TidyFiles = File->Paths;
  S.Rules = selectRules(AllRules, File->Checks, splitGlobs(CommandLine.Checks));
  S.RulesAsErrors = matching(File->WarningsAsErrors, AllRules);
  S.FlagsBefore = File->ExtraArgsBefore;
  S.FlagsAfter = File->ExtraArgs;
  S.RemovedFlags = File->RemovedArgs;
  S.HeaderFilter = File->HeaderFilterRegex;
  S.ExcludeHeaderFilter = File->ExcludeHeaderFilterRegex;
  S.Lists = listsFor(Folder);
  S.Analysis = {CommandLine.PageableMemoryAccess || File->PageableMemoryAccess,
                File->StrictAlignment, std::move(*Models),
                CommandLine.DumpStateAt, CommandLine.DumpVerdicts};
  return &S;
}

} // namespace cuptr::scan
