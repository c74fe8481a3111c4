#include "checker/scan/project/Plan.h"

#include "checker/frontend/command/Python.h"
#include "checker/scan/project/CompileDatabase.h"
#include "checker/scan/project/ExtraFlags.h"
#include "checker/scan/project/Listing.h"
#include "checker/scan/project/Selection.h"
#include "checker/scan/recipes/TreeBuild.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <tuple>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuptr::scan {
namespace {

class Planner {
public:
  Planner(const Request &R, StringRef CudaPath) : R(R), CudaPath(CudaPath) {}
  Expected<Plan> run();

private:
  Error classifyPaths();
  Error loadDatabase(StringRef Path);
  void chooseRoots();
  Error findDatabases();
  void addFolders();
  void addFile(const std::string &File, PlannedUnit Traits);
  const DatabaseEntry *mostAlike(StringRef File) const;
  Error finishUnits();
  void addStatedFlags(ArrayRef<std::string> PythonDirs);

  const Request &R;
  StringRef CudaPath;
  std::vector<std::string> Files, Folders;
  /// The folder of each path that was named.
  std::vector<std::string> Places;
  std::string SearchRoot;
  std::vector<DatabaseEntry> Entries;
  /// For each entry, an index into Result.Databases.
  std::vector<size_t> DatabaseOf;
  /// Indices into Entries, by real path.
  StringMap<SmallVector<size_t, 1>> EntriesOf;
  StringSet<> Added;
  Plan Result;
};

} // namespace

Error Planner::classifyPaths() {
  std::vector<std::string> Paths = R.Paths;
  if (!R.Targets.empty()) {
    llvm::erase_if(Paths, [&](StringRef Path) {
      return !isSource(fileKind(Path)) && !EntriesOf.contains(realPath(Path));
    });
    if (Paths.empty())
      return createStringError(
          "nothing to check: the target has no C, C++ or CUDA file");
  }
  if (Paths.empty() && R.Database.empty())
    Paths.push_back(".");
  for (const std::string &Path : Paths) {
    fs::file_status Status;
    if (std::error_code Cause = fs::status(Path, Status))
      return createFileError(Path, Cause);
    if (fs::is_directory(Status)) {
      Folders.push_back(realPath(Path));
      Places.push_back(Folders.back());
    } else if (isProjectFile(Path)) {
      const StringRef Folder = sys::path::parent_path(Path);
      return createFileError(
          Path, createStringError(
                    "this describes a build, and is no source file; " +
                    (StringRef(Path).ends_with(".json")
                         ? "name it with -p"
                         : "name its folder, as in 'cuptr check " +
                               (Folder.empty() ? "." : Folder.str()) + "'")));
    } else {
      Files.push_back(sourcePath(Path));
      Places.push_back(sys::path::parent_path(Files.back()).str());
    }
  }
  return Error::success();
}

Error Planner::loadDatabase(StringRef Path) {
  if (is_contained(Result.Databases, realPath(Path)))
    return Error::success();
  Result.Databases.push_back(realPath(Path));
  Expected<std::vector<DatabaseEntry>> Read = readDatabase(Path);
  if (!Read)
    return Read.takeError();
  StringSet<> Targets;
  for (const std::string &Target : R.Targets)
    Targets.insert(sourcePath(Target));
  for (DatabaseEntry &Entry : *Read) {
    if (!Targets.empty() && !Targets.contains(Entry.Target))
      continue;
    EntriesOf[realPath(Entry.Job.File)].push_back(Entries.size());
    Entries.push_back(std::move(Entry));
    DatabaseOf.push_back(Result.Databases.size() - 1);
  }
  return Error::success();
}

void Planner::chooseRoots() {
  if (Places.empty())
    for (const DatabaseEntry &Entry : Entries)
      Places.push_back(sys::path::parent_path(Entry.Job.File).str());
  if (Places.empty())
    return;
  StringRef Common = Places.front();
  for (StringRef Place : Places)
    Common = commonAncestor(Common, Place);

  std::optional<std::string> Repository = repositoryRoot(Common);
  SearchRoot = Result.Root = Repository.value_or(topOfBuildFiles(Common).str());
  // Who names `src/a.cu` stands in the project, and `include` is nearby.
  if (std::string Here = realPath(".");
      !Repository && isUnder(SearchRoot, Here) &&
      all_of(R.Paths, [](StringRef P) { return sys::path::is_relative(P); }))
    SearchRoot = Here;
}

Error Planner::findDatabases() {
  for (StringRef Place : Places)
    if (std::optional<std::string> Path = findDatabase(Place, SearchRoot))
      if (Error E = loadDatabase(*Path))
        return E;
  return Error::success();
}

/// The entry that lends its flags to a file which the database lacks.
const DatabaseEntry *Planner::mostAlike(StringRef File) const {
  FileKind Kind = fileKind(File);
  if (!isSource(Kind))
    Kind = FileKind::Cuda;
  const DatabaseEntry *Best = nullptr;
  bool BuildsCuda = false;
  for (const DatabaseEntry &Entry : Entries) {
    BuildsCuda = BuildsCuda || Entry.isCuda();
    if (fileKind(Entry.Job.File) == Kind &&
        (!Best ||
         nearness(File, Entry.Job.File) > nearness(File, Best->Job.File)))
      Best = &Entry;
  }
  // A database with no CUDA in it describes some other part of the tree.
  return BuildsCuda || !R.Targets.empty() ? Best : nullptr;
}

void Planner::addFile(const std::string &File, PlannedUnit Traits) {
  std::string Real = realPath(File);
  if (!Added.insert(Real).second)
    return;
  if (auto It = EntriesOf.find(Real); It != EntriesOf.end()) {
    for (size_t I : It->second)
      Result.Units.push_back({.Job = Entries[I].Job,
                              .Target = Entries[I].Target,
                              .IsNamed = Traits.IsNamed,
                              .Database = Result.Databases[DatabaseOf[I]]});
    return;
  }
  if (const DatabaseEntry *Lender = mostAlike(File)) {
    Traits.Job = Lender->Job;
    Traits.Database = Result.Databases[DatabaseOf[Lender - Entries.data()]];
  } else {
    Traits.Job.Directory = Result.Root;
  }
  Traits.Job.File = File;
  Result.Units.push_back(std::move(Traits));
}

void Planner::addFolders() {
  bool WholeDatabase = Files.empty() && Folders.empty();
  for (const DatabaseEntry &Entry : Entries)
    if (WholeDatabase || any_of(Folders, [&](StringRef Folder) {
          return isUnder(Entry.Job.File, Folder);
        }))
      addFile(Entry.Job.File, {});

  Listing Found = listFiles(Folders);
  StringMap<std::vector<std::string>> PartsOf;
  std::vector<FoundSource> Selected = selectSources(Found.Files);
  // In a library of headers, each `.cuh` file is meant to stand alone.
  const bool HasSources = any_of(Selected, [](const FoundSource &Source) {
    return isSource(fileKind(Source.Path));
  });
  for (FoundSource &Source : Selected) {
    const FileKind Kind = fileKind(Source.Path);
    if (isSource(Kind))
      addFile(Source.Path, {.MayBeIncluded = Source.IsIncluded,
                            .MayBeProgram = Source.MayBeProgram});
    else if (Kind == FileKind::CudaHeader && !HasSources)
      addFile(Source.Path, {});
    else // A flag or a macro may include a header that no line of text does.
      addFile(Source.Path,
              {.MayBeIncluded = true, .IsIncludedHeader = Source.IsIncluded});
    PartsOf[Source.Path] = std::move(Source.Parts);
  }
  for (PlannedUnit &U : Result.Units)
    U.Parts = PartsOf.lookup(U.Job.File);
  // These fail, as they should: they may hold code that goes unchecked.
  for (const std::string &Folder : Found.Unreadable)
    addFile(Folder, {});
  append_range(Result.Remarks, Found.Remarks);

  for (const std::string &File : Found.Files)
    if (isSource(fileKind(File)))
      Found.Skipped.push_back({File, report::SkipCause::Unrelated});
  for (report::SkippedFile &File : Found.Skipped)
    if (!Added.contains(realPath(File.Path)))
      Result.Skipped.push_back(std::move(File));
  Result.IsWholeProject = (WholeDatabase && R.Targets.empty()) ||
                          any_of(Folders, [&](StringRef Folder) {
                            return isUnder(Result.Root, Folder);
                          });
}

static auto identity(const PlannedUnit &U) {
  return std::tie(U.Job.File, U.Target, U.Job.Directory, U.Job.Flags,
                  U.Job.Environment);
}

bool inPlanOrder(const PlannedUnit &A, const PlannedUnit &B) {
  return identity(A) < identity(B);
}

void Planner::addStatedFlags(ArrayRef<std::string> PythonDirs) {
  TreeBuild Build(SearchRoot, CudaPath, PythonDirs);
  for (PlannedUnit &U : Result.Units)
    if (U.Database.empty())
      U.Stated = Build.describe(U.Job);
  append_range(Result.Remarks, Build.remarks());
}

Error Planner::finishUnits() {
  Expected<std::vector<std::string>> PythonDirs =
      frontend::findPythonHeaders(R.TorchPath, SearchRoot);
  if (!PythonDirs)
    return PythonDirs.takeError();
  std::vector<PlannedUnit> &Units = Result.Units;
  llvm::sort(Units, inPlanOrder);
  auto Same = [](auto &A, auto &B) { return identity(A) == identity(B); };
  Units.erase(llvm::unique(Units, Same), Units.end());
  std::vector<std::string> Flags = anchorPaths(R.ExtraFlags, realPath("."));
  for (PlannedUnit &U : Units) {
    U.Job.ExtraFlags = Flags;
    if (any_of(Flags, namesOptionsFile))
      U.Job.WorkingDirectory = realPath(".");
    U.Job.SearchRoots = {SearchRoot};
    U.Job.MayNameToolkit = R.MayNameToolkit;
    U.Job.PythonDirs = *PythonDirs;
  }
  if (R.ReadsBuildFiles)
    addStatedFlags(*PythonDirs);
  return Error::success();
}

Expected<Plan> Planner::run() {
  if (!R.Database.empty())
    if (Error E = loadDatabase(databaseAt(R.Database)))
      return E;
  if (Error E = classifyPaths())
    return E;
  chooseRoots();
  if (R.Database.empty())
    if (Error E = findDatabases())
      return E;

  for (const std::string &File : Files)
    addFile(File, {.IsNamed = true});
  addFolders();
  if (Error E = finishUnits())
    return E;
  if (!Result.Units.empty())
    return std::move(Result);
  if (Folders.empty())
    return createStringError(
        "nothing to check: the database lists no C, C++ or CUDA file");
  const std::string Skipped = report::countByCause(Result.Skipped);
  return createStringError("nothing to check: no CUDA code in '" +
                           join(Folders, "', '") + "'" +
                           (Skipped.empty() ? "" : "; skipped " + Skipped));
}

/// In clang-tidy's order: `RemovedArgs` first, and then the added flags.
static void adjustFlags(frontend::CompileJob &Job, const Settings &Config,
                        bool HasDatabase) {
  // The flags after `--` have been anchored since the user wrote them.
  std::vector<std::string> Removed = Config.RemovedFlags;
  if (!Removed.empty())
    append_range(Removed, anchorPaths(Config.RemovedFlags, realPath(".")));
  for (std::vector<std::string> *Flags : {&Job.Flags, &Job.ExtraFlags})
    llvm::erase_if(*Flags,
                   [&](StringRef Flag) { return is_contained(Removed, Flag); });
  auto Prepend = [](std::vector<std::string> &Flags,
                    ArrayRef<std::string> More) {
    Flags.insert(Flags.begin(), More.begin(), More.end());
  };
  Prepend(Job.ExtraFlags, Config.FlagsAfter);
  Prepend(HasDatabase ? Job.Flags : Job.ExtraFlags, Config.FlagsBefore);
}

Error Plan::configure(Configuration &Folders) {
  llvm::erase_if(Units, [&](const PlannedUnit &U) {
    if (!Folders.excludes(U.Job.File))
      return false;
    Skipped.push_back({U.Job.File, report::SkipCause::Excluded});
    IsWholeProject = false;
    return true;
  });
  for (PlannedUnit &U : Units) {
    Expected<const Settings *> Found =
        Folders.forFolder(sys::path::parent_path(U.Job.File));
    if (!Found)
      return Found.takeError();
    U.Config = **Found;
    adjustFlags(U.Job, U.Config, !U.Database.empty());
  }
  append_range(Remarks, Folders.remarks());
  if (!Units.empty() && all_of(Units, [](const PlannedUnit &U) {
        return U.Config.Rules.empty();
      }))
    Remarks.push_back("the settings leave no rule on for these files");
  return Error::success();
}

Expected<Plan> makePlan(const Request &R, StringRef CudaPath) {
  return Planner(R, CudaPath).run();
}

} // namespace cuptr::scan
