#include "checker/scan/project/Listing.h"

#include "checker/report/Sources.h"
#include "checker/support/Git.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using cuptr::report::SkipCause;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cuptr::scan {
namespace {

/// Why a path may not be the project's own code, from the weakest reason up.
enum class Doubt : uint8_t {
  None,
  /// A folder is called `build`. Its files count unless git ignores them.
  BuildName,
  // From here on, only the files that git tracks count.
  Hidden,
  Generated
};

/// What git knows of the files in one working tree.
struct WorkingTree {
  bool HasAnswered = false;
  /// By path from its top. Ignored files are absent.
  StringMap<bool> IsTracked;
};

class Walker {
public:
  explicit Walker(ArrayRef<std::string> Roots) : Roots(Roots) {}
  Listing run();

private:
  void walk(const std::string &Folder, Doubt Inherited);
  bool isProjectFile(StringRef Path, Doubt Why);
  void addLinks();

  ArrayRef<std::string> Roots;
  Listing Result;
  std::vector<std::string> Links;
  StringMap<WorkingTree> Trees;
};

} // namespace

static Doubt doubtAboutFolder(StringRef Folder) {
  StringRef Name = path::filename(Folder);
  auto Has = [&](StringRef File) { return fs::exists(joinPath(Folder, File)); };
  // After a build in the source folder, the sources are there too.
  if (is_contained({"CMakeFiles", "node_modules"}, Name) ||
      (any_of(std::array{"CMakeCache.txt", "build.ninja", "CACHEDIR.TAG",
                         "pyvenv.cfg", "conda-meta"},
              Has) &&
       !Has("CMakeLists.txt")))
    return Doubt::Generated;
  return Name == "build" || Name == "_build" ? Doubt::BuildName : Doubt::None;
}

static SkipCause causeFor(Doubt Why) {
  return Why == Doubt::Hidden ? SkipCause::Hidden : SkipCause::BuildFolder;
}

static bool isSubmodule(StringRef Folder) {
  const std::optional<std::string> Top = repositoryRoot(Folder);
  if (!Top)
    return false;
  const std::string Modules = textOrEmpty(joinPath(*Top, ".gitmodules"));
  return any_of(split(Modules, '\n'), [&](StringRef Line) {
    auto [Key, Value] = Line.split('=');
    return Key.trim() == "path" &&
           Value.trim().trim('"') == report::relativeTo(Folder, *Top);
  });
}

/// Whether Folder is a copy of a library that extensions often bring along. Its
/// tests and examples are not the project's.
static bool isLibraryCopy(StringRef Folder) {
  constexpr std::pair<StringRef, StringRef> Libraries[] = {
      {"cutlass", "include/cutlass/cutlass.h"},
      {"glm", "glm/glm.hpp"},
      {"torch", "include/ATen/ATen.h"},
      {"pybind11", "include/pybind11/pybind11.h"},
      {"eigen", "Eigen/Core"},
      {"cccl", "thrust/thrust/version.h"}};
  return any_of(Libraries, [&](const auto &Library) {
    return path::filename(Folder).contains_insensitive(Library.first) &&
           fs::exists(joinPath(Folder, Library.second));
  });
}

static WorkingTree askGit(StringRef Top) {
  WorkingTree Tree;
  if (auto Said =
          expectedToOptional(runGit(Top, {"ls-files", "-z", "-t", "--cached",
                                          "--others", "--exclude-standard"}))) {
    Tree.HasAnswered = true;
    // "H tracked.cu", "? untracked.cu"
    for (StringRef Entry : split(*Said, '\0'))
      Tree.IsTracked[Entry.substr(2)] = !Entry.starts_with("?");
  }
  return Tree;
}

bool Walker::isProjectFile(StringRef Path, Doubt Why) {
  if (Why == Doubt::None)
    return true;
  const std::string Top = repositoryRoot(path::parent_path(Path)).value_or("");
  auto [It, IsNew] = Trees.try_emplace(Top);
  if (IsNew && !Top.empty())
    It->second = askGit(Top);
  const WorkingTree &Tree = It->second;
  const StringRef Name = report::relativeTo(Path, Top);
  return Why == Doubt::BuildName
             ? !Tree.HasAnswered || Tree.IsTracked.contains(Name)
             : Tree.IsTracked.lookup(Name);
}

void Walker::walk(const std::string &Folder, Doubt Inherited) {
  std::error_code Error;
  std::vector<std::pair<std::string, Doubt>> Subfolders;
  bool IsEmpty = true;
  for (fs::directory_iterator It(Folder, Error, /*follow_symlinks=*/false), End;
       !Error && It != End; It.increment(Error)) {
    IsEmpty = false;
    const std::string &Path = It->path();
    const StringRef Name = path::filename(Path);
    if (is_contained({".git", ".hg", ".svn"}, Name))
      continue;
    const Doubt Why = std::max(Inherited, Name.starts_with(".") ? Doubt::Hidden
                                                                : Doubt::None);
    const FileKind Kind = fileKind(Path);
    const bool IsLink = It->type() == fs::file_type::symlink_file;
    if (It->type() == fs::file_type::directory_file && isLibraryCopy(Path) &&
        !is_contained(Roots, Path))
      Result.Skipped.push_back({Path, SkipCause::Library});
    else if (It->type() == fs::file_type::directory_file)
      Subfolders.emplace_back(Path, std::max(Why, doubtAboutFolder(Path)));
    else if ((Kind != FileKind::Other || IsLink) && isProjectFile(Path, Why))
      (IsLink ? Links : Result.Files).push_back(Path);
    else if (isSource(Kind) || Kind == FileKind::CudaHeader)
      Result.Skipped.push_back({Path, causeFor(Why)});
    else if (Why == Doubt::None)
      Result.Others.push_back(Path);
  }
  if (Error && Inherited == Doubt::None)
    Result.Unreadable.push_back(Folder);
  else if (Error)
    Result.Skipped.push_back({Folder, causeFor(Inherited)});
  else if (IsEmpty && isSubmodule(Folder))
    Result.Skipped.push_back({Folder, SkipCause::Submodule});
  for (const auto &[Subfolder, Why] : Subfolders)
    walk(Subfolder, Why);
}

/// Links come last, so that a file is known by its own name if it can be.
void Walker::addLinks() {
  StringSet<> Seen(llvm::from_range, Result.Files);
  llvm::sort(Links);
  for (const std::string &Link : Links) {
    std::string Target = realPath(Link);
    if (fs::is_directory(Target)) {
      if (any_of(Roots, [&](StringRef Root) {
            return isUnder(Target, Root) || isUnder(Root, Target);
          }))
        continue;
      Result.Remarks.push_back("did not follow the link '" + Link +
                               "'; name it to have it checked");
      Result.Skipped.push_back({Link, SkipCause::Link});
    } else if (fileKind(Link) == FileKind::Other) {
      continue;
    } else if (!fs::exists(Target)) {
      Result.Remarks.push_back("the link '" + Link + "' leads to no file");
      Result.Skipped.push_back({Link, SkipCause::Link});
    } else if (Seen.insert(Target).second) {
      Result.Files.push_back(Link);
    }
  }
}

Listing Walker::run() {
  for (const std::string &Folder : Roots)
    walk(Folder, Doubt::None);
  addLinks();
  llvm::sort(Result.Files);
  Result.Files.erase(llvm::unique(Result.Files), Result.Files.end());
  // A folder that is named is not in doubt, though its parent may be named too.
  llvm::erase_if(Result.Skipped, [&](const report::SkippedFile &File) {
    return llvm::binary_search(Result.Files, File.Path);
  });
  return std::move(Result);
}

Listing listFiles(ArrayRef<std::string> Folders) {
  return Walker(Folders).run();
}

} // namespace cuptr::scan
