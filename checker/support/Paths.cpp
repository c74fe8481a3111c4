#include "checker/support/Paths.h"

#include "checker/support/SourceText.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cuptr {

FileKind fileKind(StringRef Path) {
  StringRef Extension = path::extension(Path);
  if (Extension == ".c")
    return FileKind::C;
  return StringSwitch<FileKind>(Extension.lower())
      .Case(".cu", FileKind::Cuda)
      .Cases({".c", ".cc", ".cpp", ".cxx", ".c++"}, FileKind::Cxx)
      .Cases({".cuh", ".cuhpp"}, FileKind::CudaHeader)
      .Cases({".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".inc", ".ipp",
              ".tpp", ".tcc", ".txx"},
             FileKind::Header)
      .Default(FileKind::Other);
}

std::string joinPath(StringRef Folder, StringRef Name) {
  if (path::is_absolute(Name))
    return Name.str();
  SmallString<256> Result(Folder);
  path::append(Result, Name);
  return Result.str().str();
}

std::string realPath(StringRef Path, StringRef Base) {
  SmallString<256> Joined(joinPath(Base, Path)), Real;
  if (!fs::real_path(Joined, Real))
    return Real.str().str();
  if (!fs::make_absolute(Joined))
    path::remove_dots(Joined, /*remove_dot_dot=*/true);
  return Joined.str().str();
}

std::string sourcePath(StringRef Path, StringRef Base) {
  return joinPath(realPath(path::parent_path(Path), Base),
                  path::filename(Path));
}

bool isUnder(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef commonAncestor(StringRef A, StringRef B) {
  while (!A.empty() && !isUnder(B, A))
    A = path::parent_path(A);
  return A;
}

std::vector<std::string> entriesOf(StringRef Folder) {
  std::vector<std::string> Paths;
  std::error_code Failure;
  for (fs::directory_iterator Entry(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && Entry != End; Entry.increment(Failure))
    Paths.push_back(Entry->path());
  sort(Paths);
  return Paths;
}

std::string textOrEmpty(StringRef Path) {
  return expectedToOptional(readText(Path)).value_or("");
}

std::optional<std::string> repositoryRoot(StringRef Folder) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder))
    for (StringRef Marker : {".git", ".hg", ".svn"})
      if (fs::exists(joinPath(Folder, Marker)))
        return Folder.str();
  return std::nullopt;
}

StringRef topOfBuildFiles(StringRef Folder) {
  StringRef Above = path::parent_path(Folder);
  if (!Above.empty())
    for (StringRef File : {"CMakeLists.txt", "Makefile", "meson.build"})
      if (fs::exists(joinPath(Above, File)))
        return topOfBuildFiles(Above);
  return Folder;
}

} // namespace cuptr
