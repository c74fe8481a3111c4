#include "checker/scan/cache/FileStates.h"

#include "checker/frontend/headers/HeaderFinder.h"
#include "checker/support/Digest.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <sys/stat.h>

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

/// Reading more than this would put the scanning process past any worker's
/// usual limit on memory.
static constexpr uint64_t MaxFileBytes = 512 << 20;

static std::string readState(StringRef Path) {
  fs::file_status Status;
  if (fs::status(Path, Status))
    return "missing";
  if (fs::is_directory(Status))
    return folderState(Path);
  // Opening a FIFO would block.
  if (!fs::is_regular_file(Status))
    return "special";
  if (Status.getSize() > MaxFileBytes)
    return "too large";
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false,
                                    /*IsVolatile=*/true);
  return File ? digest((*File)->getBuffer()) : "unreadable";
}

bool FileStates::isInCache(StringRef Path) const {
  return !CacheFolder.empty() && isUnder(Path, CacheFolder);
}

StringRef FileStates::stateOf(StringRef Path) {
  auto [It, IsNew] = States.try_emplace(Path);
  if (IsNew && !isInCache(Path))
    It->second = readState(Path);
  return It->second;
}

std::string FileStates::digestOf(ArrayRef<StringRef> Paths) {
  std::string All;
  for (StringRef Path : Paths)
    All += stateOf(Path);
  return digest(All);
}

bool FileStates::changedDuringScan(StringRef Path) const {
  struct stat Status;
  auto IsFresh = [&] {
    // A time in the future comes from another machine's clock.
    const sys::TimePoint<> Changed =
        sys::toTimePoint(Status.st_ctim.tv_sec, Status.st_ctim.tv_nsec);
    return Changed >= ScanStart && Changed <= std::chrono::system_clock::now();
  };
  const std::string Name = Path.str();
  if (isInCache(Path) || ::lstat(Name.c_str(), &Status) != 0)
    return false;
  return IsFresh() || (S_ISLNK(Status.st_mode) &&
                       ::stat(Name.c_str(), &Status) == 0 && IsFresh());
}

} // namespace cuptr::scan
