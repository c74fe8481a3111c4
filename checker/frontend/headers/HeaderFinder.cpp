#include "checker/frontend/headers/HeaderFinder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace cuptr::frontend {

static bool isWithin(StringRef Path, StringRef Dir) {
  return Path.consume_front(Dir.rtrim('/')) && (Path.empty() || Path[0] == '/');
}

static std::string pathIn(StringRef Dir, StringRef Name) {
  return (Dir.rtrim('/') + "/" + Name).str();
}

bool isByproduct(StringRef FileName) {
  return FileName.starts_with(".") || FileName.ends_with("~") ||
         is_contained({".a", ".d", ".err", ".html", ".json", ".log", ".md",
                       ".o", ".out", ".sarif", ".shard", ".so", ".txt"},
                      sys::path::extension(FileName).lower());
}

HeaderFinder::HeaderFinder(const CompileJob &Job,
                           std::vector<IncludeDir> Project,
                           std::vector<std::string> Library)
    : Job(Job), ProjectDirs(std::move(Project)),
      LibraryDirs(std::move(Library)), Dirs(ProjectDirs) {
  for (const std::string &Dir : LibraryDirs)
    Dirs.push_back({IncludeDir::System, Dir});
}

std::optional<HeaderFinder::Header> HeaderFinder::find(StringRef Name,
                                                       StringRef Includer) {
  std::string Beside = sys::path::is_absolute(Name)
                           ? Name.str()
                           : pathIn(sys::path::parent_path(Includer), Name);
  if (sys::fs::is_regular_file(Beside))
    return Header{Beside};
  for (const IncludeDir &Dir : Dirs)
    if (std::string Path = pathIn(Dir.Path, Name);
        sys::fs::is_regular_file(Path))
      return Header{Path, Dir.Kind >= IncludeDir::System};
  return std::nullopt;
}

const HeaderFinder::Guess &HeaderFinder::guess(StringRef Spelling,
                                               StringRef Includer) {
  SmallString<256> Here = sys::path::parent_path(Includer);
  sys::path::remove_dots(Here, /*remove_dot_dot=*/true);
  SmallString<128> Name(
      sys::path::convert_to_slash(Spelling, sys::path::Style::windows));
  sys::path::remove_dots(Name, /*remove_dot_dot=*/true);

  auto [Known, IsNew] = Guesses.try_emplace((Here + "\n" + Name).str());
  Guess &Result = Known->second;
  if (IsNew) {
    Evidence.clear();
    Result.Found = search(Name, Here);
    Result.Evidence.assign(Evidence.keys().begin(), Evidence.keys().end());
    EarlierEvidence.insert_range(Evidence.keys());
  }
  return Result;
}

std::optional<HeaderFinder::Header>
HeaderFinder::search(StringRef Name, StringRef IncluderDir) {
  if (std::optional<std::string> Path = findIn(IncluderDir, Name))
    return Header{*Path};
  for (const IncludeDir &Dir : Dirs)
    if (std::optional<std::string> Path = findIn(Dir.Path, Name))
      return Header{*Path, Dir.Kind >= IncludeDir::System};

  while (Name.starts_with("../"))
    Name = Name.split('/').second;
  std::optional<std::string> Path = findNearest(Name, IncluderDir);
  if (!Path)
    return std::nullopt;
  StringRef Dir = StringRef(*Path).drop_back(Name.size() + 1);
  if (!is_contained(GuessedDirs, Dir))
    GuessedDirs.push_back(Dir.str());
  return Header{.Path = *Path,
                .IsDistant =
                    !isWithin(*Path, IncluderDir) &&
                    !isWithin(*Path, sys::path::parent_path(Job.File))};
}

bool HeaderFinder::isOverridden(StringRef Path,
                                function_ref<void(StringRef)> Tried) {
  for (StringRef Library : LibraryDirs) {
    if (!isWithin(Path, Library))
      continue;
    StringRef Name = Path.drop_front(Library.size()).ltrim('/');
    StringRef First = Name.split('/').first;
    for (const IncludeDir &Dir : ProjectDirs) {
      if (Dir.Kind == IncludeDir::After || Name.empty())
        continue;
      bool MayExist = binary_search(list(Dir.Path).Names, First);
      std::string Rival = pathIn(Dir.Path, MayExist ? Name : First);
      Tried(Rival);
      if (MayExist && sys::fs::is_regular_file(Rival))
        return true;
    }
  }
  return false;
}

const HeaderFinder::Listing &HeaderFinder::list(StringRef Dir) {
  auto [Known, IsNew] = Listings.try_emplace(Dir);
  Listing &Result = Known->second;
  if (!IsNew)
    return Result;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Dir, Failure, false), End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    StringRef Name = sys::path::filename(Entry->path());
    Result.Names.push_back(Name.str());
    if (Entry->type() == sys::fs::file_type::directory_file &&
        !Name.starts_with("."))
      Result.Subfolders.push_back(Entry->path());
  }
  sort(Result.Names);
  sort(Result.Subfolders);
  return Result;
}

std::optional<std::string> HeaderFinder::findIn(StringRef Dir, StringRef Name) {
  auto [First, Rest] = Name.split('/');
  StringRef Match = First;
  if (First != "..") {
    Evidence.insert(isByproduct(First) ? pathIn(Dir, ".") : Dir.str());
    const std::vector<std::string> &Names = list(Dir).Names;
    auto Found = llvm::find(Names, First);
    if (Found == Names.end())
      Found = find_if(Names, [&](StringRef Candidate) {
        return Candidate.equals_insensitive(Match);
      });
    if (Found == Names.end())
      return std::nullopt;
    Match = *Found;
  }
  std::string Path = pathIn(Dir, Match);
  if (!Rest.empty())
    return findIn(Path, Rest);
  Evidence.insert(Path);
  return sys::fs::is_regular_file(Path) ? std::optional(Path) : std::nullopt;
}

/// Breadth first, so the shallowest match wins.
std::optional<std::string>
HeaderFinder::findBelow(StringRef Top, StringRef Skipped, StringRef Name) {
  for (std::deque<StringRef> Queue = {Top}; !Queue.empty(); Queue.pop_front()) {
    if (Queue.front() == Skipped)
      continue;
    if (std::optional<std::string> Path = findIn(Queue.front(), Name))
      return Path;
    append_range(Queue, list(Queue.front()).Subfolders);
  }
  return std::nullopt;
}

std::optional<std::string> HeaderFinder::findNearest(StringRef Name,
                                                     StringRef IncluderDir) {
  auto IsSearched = [&](StringRef Dir) {
    return !Dir.empty() && any_of(Job.SearchRoots, [&](StringRef Root) {
      return isWithin(Dir, Root);
    });
  };
  // A shared header often includes a file that each program supplies.
  for (StringRef Dir : {IncluderDir, sys::path::parent_path(Job.File)})
    if (IsSearched(Dir))
      if (std::optional<std::string> Path = findBelow(Dir, "", Name))
        return Path;

  // Earlier guesses decide these folders, even those in branches not taken.
  Evidence.insert_range(EarlierEvidence.keys());
  for (const std::string &Dir : GuessedDirs)
    if (std::optional<std::string> Path = findIn(Dir, Name))
      return Path;

  for (StringRef Below = IncluderDir; IsSearched(sys::path::parent_path(Below));
       Below = sys::path::parent_path(Below))
    if (auto Path = findBelow(sys::path::parent_path(Below), Below, Name))
      return Path;

  for (StringRef Root : Job.SearchRoots)
    if (!isWithin(IncluderDir, Root))
      if (std::optional<std::string> Path = findBelow(Root, "", Name))
        return Path;
  return std::nullopt;
}

} // namespace cuptr::frontend
