#include "runtime-validation/rewriter/Tree.h"

#include "checker/support/Paths.h"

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
  const std::string Target = realPath(Path);
  return failure(Path, sys::fs::create_link(
                           covers(Target)
                               ? pathFrom(sys::path::parent_path(Path), Target)
                               : Target,
                           copyOf(Path)));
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
        Name == "CMakeCache.txt" ||
        (sys::fs::exists(Path + "/CMakeCache.txt") &&
         !sys::fs::exists(Path + "/CMakeLists.txt")))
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
