#include "checker/scan/project/Plan.h"

#include "checker/scan/project/CompileDatabase.h"
#include "checker/scan/project/ExtraFlags.h"
#include "checker/scan/project/Listing.h"
#include "checker/scan/project/Selection.h"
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
  explicit Planner(const Request &R) : R(R) {}
  Expected<Plan> run();

private:
  Error classifyPaths();
  Error loadDatabase(StringRef Path);
  void chooseRoots();
  Error findDatabases();
  void addFolders();
  void addFile(const std::string &File, Unit Traits);
  const DatabaseEntry *mostAlike(StringRef File) const;
  void finishUnits();

  const Request &R;
  std::vector<std::string> Files, Folders;
  /// The folder of each path that was named.
  std::vector<std::string> Places;
  std::string SearchRoot;
  std::vector<DatabaseEntry> Entries;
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

void Planner::addFile(const std::string &File, Unit Traits) {
  std::string Real = realPath(File);
  if (!Added.insert(Real).second)
    return;
  if (auto It = EntriesOf.find(Real); It != EntriesOf.end()) {
    for (size_t I : It->second)
      Result.Units.push_back(
          {Entries[I].Job, Entries[I].Target, Traits.IsNamed});
    return;
  }
  if (const DatabaseEntry *Lender = mostAlike(File))
    Traits.Job = Lender->Job;
  else
    Traits.Job.Directory = Result.Root;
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
  for (FoundSource &Source : selectSources(Found.Files)) {
    addFile(Source.Path, {.MayBeIncluded = Source.IsIncluded});
    PartsOf[Source.Path] = std::move(Source.Parts);
  }
  for (Unit &U : Result.Units)
    U.Parts = PartsOf.lookup(U.Job.File);
  // These fail, as they should: they may hold code that goes unchecked.
  for (const std::string &Folder : Found.Unreadable)
    addFile(Folder, {});
  Result.Remarks = std::move(Found.Remarks);
}

static auto identity(const Unit &U) {
  return std::tie(U.Job.File, U.Target, U.Job.Directory, U.Job.Flags);
}

bool inPlanOrder(const Unit &A, const Unit &B) {
  return identity(A) < identity(B);
}

void Planner::finishUnits() {
  std::vector<Unit> &Units = Result.Units;
  llvm::sort(Units, inPlanOrder);
  auto Same = [](auto &A, auto &B) { return identity(A) == identity(B); };
  Units.erase(llvm::unique(Units, Same), Units.end());
  std::vector<std::string> Flags = anchorPaths(R.ExtraFlags, realPath("."));
  for (Unit &U : Units) {
    U.Job.ExtraFlags = Flags;
    U.Job.SearchRoots = {SearchRoot};
  }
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
  finishUnits();
  if (Result.Units.empty())
    return createStringError(
        Folders.empty()
            ? "nothing to check: the database lists no C, C++ or CUDA file"
            : "nothing to check: no CUDA code in '" + join(Folders, "', '") +
                  "'");
  return std::move(Result);
}

Error Plan::configure(Configuration &Folders) {
  for (Unit &U : Units) {
    Expected<const Settings *> Found = Folders.forFile(U.Job.File);
    if (!Found)
      return Found.takeError();
    U.Config = **Found;
    U.Job.ExtraFlags.insert(U.Job.ExtraFlags.begin(),
                            U.Config.ExtraFlags.begin(),
                            U.Config.ExtraFlags.end());
  }
  append_range(Remarks, Folders.remarks());
  if (all_of(Units, [](const Unit &U) { return U.Config.Rules.empty(); }))
    Remarks.push_back("the settings leave no rule on for these files");
  return Error::success();
}

Expected<Plan> makePlan(const Request &R) { return Planner(R).run(); }

} // namespace cuptr::scan
