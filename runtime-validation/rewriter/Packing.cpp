#include "runtime-validation/rewriter/Packing.h"

#include "checker/support/Git.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cuptr::validation {

using Paths = std::set<std::string>;

static bool isTopOfRepository(StringRef Folder) {
  if (!fs::exists(joinPath(Folder, ".git")))
    return false;
  const std::optional<std::string> Top =
      expectedToOptional(runGit(Folder, {"rev-parse", "--show-toplevel"}));
  return Top && realPath(StringRef(*Top).drop_back()) == Folder;
}

static Error addRepository(StringRef Root, Paths &Files);

/// Adds what `git WORDS...` lists in Root. For a submodule or a nested
/// repository, that is its folder.
static Error addListed(StringRef Root, ArrayRef<StringRef> Words,
                       Paths &Files) {
  Expected<std::vector<std::string>> Names = listWithGit(Root, Words);
  if (!Names)
    return Names.takeError();
  for (const StringRef Name : *Names) {
    const std::string Path = joinPath(Root, Name.rtrim('/'));
    const fs::file_type Type = fs::get_file_type(Path, /*Follow=*/false);
    if (Type == fs::file_type::regular_file ||
        Type == fs::file_type::symlink_file)
      Files.insert(Path);
    else if (isTopOfRepository(Path))
      if (Error E = addRepository(Path, Files))
        return E;
  }
  return Error::success();
}

static constexpr StringRef ListUntracked[] = {
    "ls-files", "-z", "--others", "--exclude-standard", "--exclude=.*"};

static Error addRepository(StringRef Root, Paths &Files) {
  if (Error E = addListed(Root, {"ls-files", "-z"}, Files))
    return E;
  return addListed(Root, ListUntracked, Files);
}

/// An empty repository elsewhere lets git apply Root's .gitignore files.
static Error addUnversioned(StringRef Root, Paths &Files) {
  SmallString<128> Empty;
  if (std::error_code Cause = fs::createUniqueDirectory("cuptr", Empty))
    return createFileError("a temporary folder", Cause);
  const scope_exit CleanUp([&] { fs::remove_directories(Empty); });
  SmallVector<StringRef> Words = {"--git-dir", Empty, "--work-tree", Root};
  Words.push_back("init");
  if (Error E = runGit(Root, Words).takeError())
    return E;
  Words.pop_back();
  append_range(Words, ListUntracked);
  return addListed(Root, Words, Files);
}

static bool isBuildFile(StringRef Path) {
  const std::string Name = path::filename(Path).lower();
  return is_contained({"cmakelists.txt", "gnumakefile", "meson.build",
                       "meson_options.txt", "cmakepresets.json"},
                      Name) ||
         StringRef(Name).starts_with("makefile") ||
         is_contained({".cmake", ".mk", ".in"}, path::extension(Name));
}

/// The Candidates that the words of Text lead to from Folder.
static std::vector<std::string> namedIn(StringRef Text, StringRef Folder,
                                        const Paths &Candidates,
                                        bool WithFolders) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words, " \t\r\n\"'`=:;,&|<>(){}");
  std::vector<std::string> Named;
  for (const StringRef Word : Words) {
    // The slash may follow a variable, as in "${SOURCE_DIR}/input.txt".
    for (const StringRef Name : {Word, Word.ltrim('/')}) {
      const std::string Path = sourcePath(Name.rtrim('/'), Folder);
      if (Candidates.contains(Path))
        Named.push_back(Path);
      if (WithFolders && !isUnder(Folder, realPath(Path)))
        Named.insert(Named.end(), Candidates.lower_bound(Path + '/'),
                     Candidates.lower_bound(Path + char('/' + 1)));
    }
  }
  return Named;
}

/// With no repository, nobody has said which files belong to the project.
static Paths neededAmong(const Paths &Candidates, StringRef WorkingFolder,
                         StringRef Commands) {
  std::vector<std::string> Due =
      namedIn(Commands, WorkingFolder, Candidates, /*WithFolders=*/true);
  copy_if(Candidates, std::back_inserter(Due), [](StringRef Path) {
    return fileKind(Path) != FileKind::Other || isBuildFile(Path);
  });
  Paths Needed;
  while (!Due.empty()) {
    const auto [Path, IsNew] = Needed.insert(Due.back());
    Due.pop_back();
    if (!IsNew)
      continue;
    if (const std::string Real = realPath(*Path); Candidates.contains(Real))
      Due.push_back(Real);
    if (isBuildFile(*Path) || path::extension(*Path) == ".sh")
      append_range(Due, namedIn(textOrEmpty(*Path), path::parent_path(*Path),
                                Candidates, /*WithFolders=*/false));
  }
  return Needed;
}

Expected<Paths> filesToPack(StringRef Root, StringRef WorkingFolder,
                            StringRef Commands) {
  Paths Files;
  const bool IsVersioned = isTopOfRepository(Root);
  if (Error E = (IsVersioned ? addRepository : addUnversioned)(Root, Files))
    return createStringError("--bundle: " + toString(std::move(E)));
  return IsVersioned ? Files : neededAmong(Files, WorkingFolder, Commands);
}

} // namespace cuptr::validation
