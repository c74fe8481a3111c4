#include "checker/scan/project/Listing.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuptr::scan {

static bool isBuildFolder(StringRef Folder) {
  StringRef Name = sys::path::filename(Folder);
  if (is_contained({"build", "_build", "CMakeFiles", "node_modules"}, Name))
    return true;
  auto Has = [&](StringRef File) { return fs::exists(joinPath(Folder, File)); };
  // After a build in the source folder, the sources are there too.
  return any_of(std::array{"CMakeCache.txt", "build.ninja", "CACHEDIR.TAG",
                           "pyvenv.cfg"},
                Has) &&
         !Has("CMakeLists.txt");
}

namespace {

struct Walker {
  ArrayRef<std::string> Roots;
  Listing Result;
  std::vector<std::string> Links;

  void walk(const std::string &Folder) {
    std::error_code Error;
    std::vector<std::string> Subfolders;
    for (fs::directory_iterator It(Folder, Error, /*follow_symlinks=*/false),
         End;
         !Error && It != End; It.increment(Error)) {
      const std::string &Path = It->path();
      if (sys::path::filename(Path).starts_with("."))
        continue;
      fs::file_type Type = It->type();
      if (Type == fs::file_type::symlink_file)
        Links.push_back(Path);
      else if (Type == fs::file_type::directory_file)
        Subfolders.push_back(Path);
      else if (fileKind(Path) != FileKind::Other)
        Result.Files.push_back(Path);
    }
    if (Error)
      Result.Unreadable.push_back(Folder);
    for (const std::string &Subfolder : Subfolders)
      if (!isBuildFolder(Subfolder))
        walk(Subfolder);
  }

  /// Links come last, so that a file is known by its own name if it can be.
  void addLinks() {
    StringSet<> Seen(llvm::from_range, Result.Files);
    llvm::sort(Links);
    for (const std::string &Link : Links) {
      std::string Target = realPath(Link);
      if (fs::is_directory(Target)) {
        if (none_of(Roots, [&](StringRef Root) {
              return isUnder(Target, Root) || isUnder(Root, Target);
            }))
          Result.Remarks.push_back("did not follow the link '" + Link +
                                   "'; name it to have it checked");
      } else if (fileKind(Link) == FileKind::Other) {
        continue;
      } else if (!fs::exists(Target)) {
        Result.Remarks.push_back("the link '" + Link + "' leads to no file");
      } else if (Seen.insert(Target).second) {
        Result.Files.push_back(Link);
      }
    }
  }
};

} // namespace

Listing listFiles(ArrayRef<std::string> Folders) {
  Walker W{Folders};
  for (const std::string &Folder : Folders)
    W.walk(Folder);
  W.addLinks();
  llvm::sort(W.Result.Files);
  W.Result.Files.erase(llvm::unique(W.Result.Files), W.Result.Files.end());
  return std::move(W.Result);
}

} // namespace cuptr::scan
