#include "checker/scan/cache/FileStates.h"

#include "checker/frontend/headers/HeaderFinder.h"
#include "checker/support/Digest.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuptr::scan {

static std::string folderState(StringRef Path) {
  const bool WithByproducts = Path.ends_with("/.");
  std::vector<std::string> Names;
  std::error_code Error;
  for (fs::directory_iterator It(Path, Error, /*follow_symlinks=*/false), End;
       !Error && It != End; It.increment(Error)) {
    StringRef Name = sys::path::filename(It->path());
    if (It->type() == fs::file_type::directory_file && !Name.starts_with("."))
      Names.push_back(Name.str() + "/");
    else if (WithByproducts || !frontend::isByproduct(Name))
      Names.push_back(Name.str());
  }
  llvm::sort(Names);
  return "folder " + digest(join(Names, "\n"));
}

static std::string stateOf(StringRef Path) {
  fs::file_status Status;
  if (fs::status(Path, Status))
    return "missing";
  if (fs::is_directory(Status))
    return folderState(Path);
  // Opening a FIFO would block.
  if (!fs::is_regular_file(Status))
    return "special";
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false,
                                    /*IsVolatile=*/true);
  return File ? digest((*File)->getBuffer()) : "unreadable";
}

bool FileStates::isInCache(StringRef Path) const {
  return !CacheFolder.empty() && isUnder(Path, CacheFolder);
}

std::string FileStates::digestOf(ArrayRef<StringRef> Paths) {
  std::string All;
  for (StringRef Path : Paths) {
    auto [It, IsNew] = States.try_emplace(Path);
    if (IsNew && !isInCache(Path))
      It->second = stateOf(Path);
    All += It->second;
  }
  return digest(All);
}

bool FileStates::changedDuringScan(ArrayRef<StringRef> Paths) const {
  return any_of(Paths, [&](StringRef Path) {
    fs::file_status Status;
    if (isInCache(Path) || fs::status(Path, Status))
      return false;
    // A time in the future comes from another machine's clock.
    sys::TimePoint<> Written = Status.getLastModificationTime();
    return Written >= ScanStart && Written <= std::chrono::system_clock::now();
  });
}

} // namespace cuptr::scan
