#include "runtime-validation/rewriter/Tree.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <filesystem>

using namespace llvm;
namespace stdfs = std::filesystem;

namespace cuptr::validation {

std::string pathFrom(StringRef Folder, StringRef Path) {
  return stdfs::path(Path.str()).lexically_relative(Folder.str());
}

std::string Tree::relative(StringRef Path) const {
  return pathFrom(From, Path);
}

std::string Tree::copyOf(StringRef Path) const {
  return Path == From ? To : joinPath(To, relative(Path));
}

bool Tree::covers(StringRef Path) const { return isUnder(Path, From); }

static Error failure(StringRef Path, std::error_code Cause) {
  return Cause ? createFileError(Path, Cause) : Error::success();
}

static std::error_code makeRoomFor(StringRef Path) {
  if (auto Cause = sys::fs::create_directories(sys::path::parent_path(Path)))
    return Cause;
  return sys::fs::remove(Path);
}

Error writeFile(StringRef Path, StringRef Text) {
  std::error_code Cause = makeRoomFor(Path);
  if (Cause)
    return failure(Path, Cause);
  raw_fd_ostream Out(Path, Cause);
  if (Cause)
    return failure(Path, Cause);
  (Out << Text).flush();
  Cause = Out.error();
  Out.clear_error();
  return failure(Path, Cause);
}

Error Tree::copyFile(StringRef Path) const {
  const std::string Copy = copyOf(Path);
  std::error_code Cause = makeRoomFor(Copy);
  if (!Cause)
    stdfs::copy_file(Path.str(), Copy, Cause);
  if (Cause)
    return failure(Path, Cause);
  // With the times kept, make rebuilds just what the probes change.
  const auto Time = stdfs::last_write_time(Path.str(), Cause);
  if (!Cause)
    stdfs::last_write_time(Copy, Time, Cause);
  return failure(Path, Cause);
}

/// A link into the tree must lead into the copy, and any other where it did.
Error Tree::copyLink(StringRef Path) const {
  if (const std::error_code Cause = makeRoomFor(copyOf(Path)))
    return failure(Path, Cause);
  const std::string Target = realPath(Path);
  return failure(Path, sys::fs::create_link(
                           covers(Target)
                               ? pathFrom(sys::path::parent_path(Path), Target)
                               : Target,
                           copyOf(Path)));
}

static bool isCMakeOutput(StringRef Path) {
  return sys::path::filename(Path) == "CMakeCache.txt" ||
         (sys::fs::exists(Path + "/CMakeCache.txt") &&
          !sys::fs::exists(Path + "/CMakeLists.txt"));
}

static bool isInCMakeOutput(StringRef Path, StringRef Root) {
  for (; Path.size() > Root.size(); Path = sys::path::parent_path(Path))
    if (isCMakeOutput(Path))
      return true;
  return false;
}

Error Tree::copySome(const std::set<std::string> &Paths, StringRef Root,
                     const std::set<std::string> &Read) const {
  for (const std::string &Path : Paths) {
    if (isInCMakeOutput(Path, Root))
      continue;
    const bool IsLink = sys::fs::is_symlink_file(Path);
    if (const std::string Target = realPath(Path);
        IsLink && !isUnder(Target, Root) &&
        !(covers(Target) &&
          any_of(Read, [&](StringRef File) { return isUnder(File, Target); })))
      continue;
    if (Error E = IsLink ? copyLink(Path) : copyFile(Path))
      return E;
  }
  return Error::success();
}

Expected<std::vector<std::string>> filesUnder(StringRef Folder) {
  std::vector<std::string> Names;
  std::error_code Cause;
  for (sys::fs::recursive_directory_iterator
           Entry(Folder, Cause, /*follow_symlinks=*/false),
       End;
       !Cause && Entry != End; Entry.increment(Cause))
    if (sys::fs::get_file_type(Entry->path(), /*Follow=*/false) !=
        sys::fs::file_type::directory_file)
      Names.push_back(pathFrom(Folder, Entry->path()));
  if (Cause)
    return createFileError(Folder, Cause);
  llvm::sort(Names);
  return Names;
}

Error Tree::copyFolder(StringRef Folder, StringRef Except) const {
  std::error_code Cause = sys::fs::create_directories(copyOf(Folder));
  if (Cause)
    return failure(copyOf(Folder), Cause);
  for (sys::fs::directory_iterator
           Entry(Folder, Cause, /*follow_symlinks=*/false),
       End;
       !Cause && Entry != End; Entry.increment(Cause)) {
    const std::string &Path = Entry->path();
    const StringRef Name = sys::path::filename(Path);
    if (Path == Except || is_contained({".git", ".hg", ".svn"}, Name) ||
        isCMakeOutput(Path))
      continue;
    const sys::fs::file_type Type =
        sys::fs::get_file_type(Path, /*Follow=*/false);
    if (Error E = Type == sys::fs::file_type::directory_file
                      ? copyFolder(Path, Except)
                  : Type == sys::fs::file_type::symlink_file ? copyLink(Path)
                  : Type == sys::fs::file_type::regular_file ? copyFile(Path)
                                                             : Error::success())
      return E;
  }
  return failure(Folder, Cause);
}

} // namespace cuptr::validation
