#include "checker/scan/Inspection.h"

#include "checker/scan/config/DumpConfig.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"
#include "rules/core/Check.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cuptr::scan {

static Expected<std::string> folderOf(StringRef Path) {
  sys::fs::file_status Status;
  if (std::error_code Cause = sys::fs::status(Path, Status))
    return createFileError(Path, Cause);
  return sys::fs::is_directory(Status) ? realPath(Path)
                                       : realPath(sys::path::parent_path(Path));
}

Expected<ExitStatus> dumpSettings(const ScanOptions &Options) {
  Expected<Configuration> Folders = Configuration::create(
      Options.Settings, rules::ruleNames(), realPath("."));
  if (!Folders)
    return Folders.takeError();
  std::vector<std::string> Paths = Options.Input.Paths;
  if (Paths.empty())
    Paths.push_back(".");
  std::set<std::string> Done;
  for (const std::string &Path : Paths) {
    Expected<std::string> Folder = folderOf(Path);
    if (!Folder)
      return Folder.takeError();
    Expected<const Settings *> Config = Folders->forFolder(*Folder);
    if (!Config)
      return Config.takeError();
    if (Done.insert(*Folder).second)
      dumpConfig(**Config, *Folder, outs());
  }
  report::writeRemarks(Folders->remarks(), errs());
  return Clean;
}

static std::string sourceOfFlags(const PlannedUnit &U, StringRef Here) {
  auto Shown = [&](StringRef Path) {
    return report::relativeTo(Path, Here).str();
  };
  SmallVector<std::string> Sources;
  if (!U.Database.empty())
    Sources.push_back(
        Shown(U.Database) +
        (U.Job.ListedFile == U.Job.File
             ? ""
             : " (borrowed from " + Shown(U.Job.ListedFile) + ")"));
  for (const StatedFlag &Flag : U.Stated)
    if (!is_contained(Sources, Shown(Flag.File)))
      Sources.push_back(Shown(Flag.File));
  if (U.Config.changesFlags())
    Sources.push_back(Shown(U.Config.TidyFiles.back()));
  if (U.Job.ExtraFlags.size() >
      U.Config.FlagsAfter.size() +
          (U.Database.empty() ? U.Config.FlagsBefore.size() : 0))
    Sources.push_back("the command line");
  return Sources.empty() ? "no flags" : "flags from " + join(Sources, ", ");
}

static std::string describeUnit(const PlannedUnit &U, StringRef Here) {
  std::string Text =
      (U.MayBeIncluded ? "checked alone, or in a file that includes it; "
                       : "checked; ") +
      sourceOfFlags(U, Here);
  ListSeparator Comma(", ", ": ");
  for (const StatedFlag &Flag : U.Stated)
    Text += formatv("{0}{1} ({2}:{3})", StringRef(Comma), shellWord(Flag.Text),
                    report::relativeTo(Flag.File, Here), Flag.Line);
  return Text;
}

Expected<ExitStatus> listPlan(const Plan &Planned, Output &Out) {
  const std::string Here = realPath(".");
  std::set<std::pair<StringRef, std::string>> Lines;
  for (const PlannedUnit &U : Planned.Units)
    Lines.emplace(U.Job.File, describeUnit(U, Here));
  for (const report::SkippedFile &File : Planned.Skipped)
    Lines.emplace(File.Path, "skipped; " + File.reason().str());
  for (const auto &[Path, Fate] : Lines)
    Out.stream() << lineStart(report::relativeTo(Path, Here)) << ": "
                 << printable(Fate) << '\n';
  if (Error E = Out.finish())
    return E;
  report::writeRemarks(Planned.Remarks, errs());
  return Clean;
}

void describePlan(const Plan &Planned, StringRef CudaPath, raw_ostream &OS) {
  const std::string Here = realPath(".");
  std::vector<std::string> Lines = {"project: " + Planned.Root};
  if (!CudaPath.empty())
    Lines.push_back("toolkit: " + CudaPath.str());
  for (const PlannedUnit &U : Planned.Units) {
    for (const std::string &Dir : U.Job.PythonDirs)
      Lines.push_back("headers for Python extensions: " + Dir);
    for (const std::string &Path : U.Config.TidyFiles)
      Lines.push_back("settings: " + Path);
    for (const ModelFile &Model : U.Config.Analysis.Models)
      Lines.push_back("models: " + Model.Path);
    std::string Line = report::relativeTo(U.Job.File, Here).str() + ": " +
                       sourceOfFlags(U, Here);
    ListSeparator Space(" ", ": ");
    for (StringRef Flag :
         concat<const std::string>(U.Job.Flags, U.Job.ExtraFlags))
      Line += StringRef(Space).str() + shellWord(Flag);
    Lines.push_back(std::move(Line));
  }
  report::writeRemarks(Lines, OS);
}

Expected<ExitStatus> dumpIr(ArrayRef<ParsedUnit> Units, const Session &S,
                            Output &Out) {
  ExitStatus Status = Clean;
  for (const ParsedUnit &U : Units) {
    for (const Problem &P : U.Record.Problems)
      report::writeRemarks({U.Job.File + ": " + P.Cause}, errs());
    if (U.failed()) {
      Status = Trouble;
      continue;
    }
    Expected<ir::Module> Module = loadModule(U, S);
    if (!Module)
      return createFileError(U.Job.File, Module.takeError());
    ir::print(*Module, Out.stream());
  }
  if (Error E = Out.finish())
    return E;
  return Status;
}

} // namespace cuptr::scan
