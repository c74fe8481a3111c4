#include "checker/frontend/headers/HeaderFinder.h"

#include "checker/frontend/headers/RawTokens.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace cuptr::frontend {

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
    Result.Found = search(Name, Here, Result.Template);
    Result.Evidence.assign(Evidence.keys().begin(), Evidence.keys().end());
    EarlierEvidence.insert_range(Evidence.keys());
  }
  return Result;
}

std::optional<HeaderFinder::Header>
HeaderFinder::search(StringRef Name, StringRef IncluderDir,
                     std::string &Template) {
  if (std::optional<std::string> Path = findIn(IncluderDir, Name))
    return Header{*Path};
  for (const IncludeDir &Dir : Dirs)
    if (std::optional<std::string> Path = findIn(Dir.Path, Name))
      return Header{*Path, Dir.Kind >= IncludeDir::System};

  while (Name.starts_with("../"))
    Name = Name.split('/').second;
  Matches Found = findNearest(Name, IncluderDir);
  if (Found.Headers.empty()) {
    Template = Found.Templates.empty() ? "" : Found.Templates.front();
    return std::nullopt;
  }
  Header Chosen = choose(std::move(Found), Name, IncluderDir);
  StringRef Dir = StringRef(Chosen.Path).drop_back(Name.size() + 1);
  if (!is_contained(GuessedDirs, Dir))
    GuessedDirs.push_back(Dir.str());
  return Chosen;
}

bool HeaderFinder::anyFolderApart(StringRef Path, StringRef IncluderDir,
                                  function_ref<bool(StringRef)> Test) {
  for (StringRef Dir = sys::path::parent_path(Path);
       !Dir.empty() && !isUnder(IncluderDir, Dir) && !isUnder(Job.File, Dir);
       Dir = sys::path::parent_path(Dir))
    if (Test(Dir))
      return true;
  return false;
}

bool HeaderFinder::isProjectOfItsOwn(StringRef Dir) {
  std::string Name = sys::path::filename(Dir).lower();
  std::erase_if(Name, [](char C) { return C == '_' || C == '-'; });
  if (is_contained({"3rdparty", "thirdparty", "vendor", "vendored", "extern",
                    "external", "externals", "deps", "contrib", "subprojects"},
                   Name))
    return true;
  Evidence.insert(Dir);
  return any_of(list(Dir).Names, [](StringRef File) {
    return File == ".git" || File == "configure.ac" ||
           File.starts_with("LICENSE") || File.starts_with("COPYING");
  });
}

bool HeaderFinder::isBesideAMain(StringRef Path) {
  const StringRef Dir = sys::path::parent_path(Path);
  return any_of(list(Dir).Names, [&](StringRef Name) {
    if (!isSource(fileKind(Name)))
      return false;
    Evidence.insert(pathIn(Dir, Name));
    const std::string Text = textOrEmpty(pathIn(Dir, Name));
    RawTokens Tokens(Text);
    for (StringRef Before; Tokens.next(); Before = Tokens.word())
      if (Before == "main" && Tokens.token().is(clang::tok::l_paren))
        return true;
    return false;
  });
}

HeaderFinder::Header HeaderFinder::choose(Matches Found, StringRef Name,
                                          StringRef IncluderDir) {
  auto IsVendored = [&](StringRef Path) {
    return anyFolderApart(Path, IncluderDir, [&](StringRef Dir) {
      return isProjectOfItsOwn(Dir);
    });
  };
  auto IsForeign = [&](StringRef Path) {
    const bool IsApart =
        anyFolderApart(Path, IncluderDir, [](StringRef) { return true; });
    return !Name.contains('/') && IsApart &&
           (IsVendored(Path) || isBesideAMain(Path));
  };
  auto Prefer = [&](auto IsBetter) {
    if (any_of(Found.Headers, IsBetter))
      erase_if(Found.Headers, std::not_fn(IsBetter));
  };
  Prefer([&](StringRef Path) { return Path.ends_with(Name); });
  Prefer(std::not_fn(IsForeign));

  const std::string &Path = Found.Headers.front();
  Header Result{.Path = Path,
                .IsFromTree = true,
                .IsDistant = !isUnder(Path, IncluderDir) &&
                             !isUnder(Path, sys::path::parent_path(Job.File)),
                .IsForeign = IsForeign(Path),
                .Rivals = {Found.Headers.begin() + 1, Found.Headers.end()}};
  Result.IsInBuildTree =
      !Result.IsForeign &&
      anyFolderApart(Path, IncluderDir, [&](StringRef Dir) {
        return any_of(list(Dir).Names, [](StringRef File) {
          return File == "CMakeFiles" || File == "CMakeCache.txt" ||
                 File == "config.status" || File == "build.ninja";
        });
      });
  const bool IsInIncludeFolder =
      anyFolderApart(Path, IncluderDir, [](StringRef Dir) {
        return sys::path::filename(Dir).starts_with_insensitive("inc");
      });
  Result.IsStray =
      Result.IsForeign || (Result.IsDistant && !Name.contains('/') &&
                           !IsInIncludeFolder && !Result.IsInBuildTree);
  for (const std::string &Template : Found.Templates)
    if (Result.Template.empty() && !Result.IsInBuildTree &&
        !IsVendored(Template) &&
        sys::path::parent_path(Template) != sys::path::parent_path(Path))
      Result.Template = Template;
  return Result;
}

bool HeaderFinder::isOverridden(StringRef Path,
                                function_ref<void(StringRef)> Tried) {
  for (StringRef Library : LibraryDirs) {
    if (!isUnder(Path, Library))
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

void HeaderFinder::findTemplates(StringRef Dir, StringRef Name,
                                 Matches &Found) {
  const StringRef File = sys::path::filename(Name);
  const StringRef Extension = sys::path::extension(File);
  const std::vector<std::string> &Names = list(Dir).Names;
  for (auto It = lower_bound(Names, sys::path::stem(File)); It != Names.end();
       ++It) {
    StringRef Rest = *It;
    if (!Rest.consume_front(sys::path::stem(File)))
      break;
    if (Rest.consume_front(Extension) || Rest.consume_back(Extension))
      if (is_contained({".in", "in", ".cmake", ".cmake.in", ".cmakein",
                        ".meson", ".template"},
                       Rest))
        Found.Templates.push_back(pathIn(Dir, *It));
  }
}

void HeaderFinder::findBelow(StringRef Top, StringRef Skipped, StringRef Name,
                             Matches &Found) {
  for (std::deque<StringRef> Queue = {Top}; !Queue.empty(); Queue.pop_front()) {
    const StringRef Dir = Queue.front();
    if (Dir == Skipped)
      continue;
    if (std::optional<std::string> Path = findIn(Dir, Name))
      Found.Headers.push_back(std::move(*Path));
    // One for `lib/config.h` must lie in a folder `lib`.
    if (Dir.ends_with(sys::path::parent_path(Name)))
      findTemplates(Dir, Name, Found);
    append_range(Queue, list(Dir).Subfolders);
  }
}

/// Widens the search step by step, and stops after the first that has a match.
HeaderFinder::Matches HeaderFinder::findNearest(StringRef Name,
                                                StringRef IncluderDir) {
  auto IsSearched = [&](StringRef Dir) {
    return !Dir.empty() && any_of(Job.SearchRoots, [&](StringRef Root) {
      return isUnder(Dir, Root);
    });
  };
  Matches Found;
  auto Search = [&](StringRef Top, StringRef Skipped = "") {
    if (Found.Headers.empty())
      findBelow(Top, Skipped, Name, Found);
  };
  // A shared header often includes a file that each program supplies.
  for (StringRef Dir : {IncluderDir, sys::path::parent_path(Job.File)})
    if (IsSearched(Dir))
      Search(Dir);
  if (!Found.Headers.empty())
    return Found;

  // Earlier guesses decide these folders, even those in branches not taken.
  Evidence.insert_range(EarlierEvidence.keys());
  for (const std::string &Dir : GuessedDirs)
    if (std::optional<std::string> Path = findIn(Dir, Name))
      Found.Headers.push_back(std::move(*Path));

  for (StringRef Below = IncluderDir; IsSearched(sys::path::parent_path(Below));
       Below = sys::path::parent_path(Below))
    Search(sys::path::parent_path(Below), Below);
  for (StringRef Root : Job.SearchRoots)
    if (!isUnder(IncluderDir, Root))
      Search(Root);
  return Found;
}

} // namespace cuptr::frontend
