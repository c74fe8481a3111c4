#include "checker/scan/cache/Cache.h"

#include "checker/support/Digest.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuptr::scan {

/// Raise the number when the folder's layout or an entry's frame changes.
static constexpr StringLiteral VersionFolder = "cuptr-1";

Cache::Cache(StringRef Folder) {
  std::string Path = joinPath(Folder, VersionFolder);
  if (!fs::create_directories(Path) && fs::is_directory(Path))
    Root = realPath(Path);
}

std::string Cache::pathOf(StringRef Key) const { return joinPath(Root, Key); }

std::string Cache::headerFolder() const {
  return isOn() ? pathOf("headers") : "";
}

// An entry is its key, the digest of its value, and the value.
static std::string frame(StringRef Key, StringRef Value) {
  return Key.str() + digest(Value);
}

std::optional<std::string> Cache::get(StringRef Key) const {
  if (!isOn() || !fs::is_regular_file(pathOf(Key)))
    return std::nullopt;
  auto File = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false,
                                    /*IsVolatile=*/true);
  if (!File)
    return std::nullopt;
  StringRef Entry = (*File)->getBuffer();
  StringRef Value = Entry.substr(Key.size() + DigestSize);
  if (!Entry.starts_with(frame(Key, Value)))
    return std::nullopt;
  // Tells trim() of the use, also where access times are not kept.
  ::utimensat(AT_FDCWD, pathOf(Key).c_str(), nullptr, 0);
  return Value.str();
}

bool Cache::put(StringRef Key, StringRef Value) const {
  if (!isOn())
    return false;
  // The file goes away by itself if a signal ends the scan.
  std::optional<fs::TempFile> File =
      expectedToOptional(fs::TempFile::create(pathOf(Key) + ".%%%%%%%%"));
  if (!File)
    return false;
  raw_fd_ostream OS(File->FD, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << frame(Key, Value) << Value;
  if (!OS.has_error())
    return !errorToBool(File->keep(pathOf(Key)));
  OS.clear_error();
  consumeError(File->discard());
  return false;
}

void Cache::trim(uint64_t MaxBytes) const {
  if (!isOn())
    return;
  struct Entry {
    sys::TimePoint<> LastUse;
    uint64_t Bytes;
    std::string Path;
  };
  std::vector<Entry> Entries;
  uint64_t Total = 0;
  std::error_code Error;
  for (fs::recursive_directory_iterator It(Root, Error,
                                           /*follow_symlinks=*/false),
       End;
       !Error && It != End; It.increment(Error))
    if (auto Status = It->status(); Status && fs::is_regular_file(*Status)) {
      Entries.push_back({std::max(Status->getLastAccessedTime(),
                                  Status->getLastModificationTime()),
                         Status->getSize(), It->path()});
      Total += Status->getSize();
    }

  llvm::sort(Entries, [](const Entry &A, const Entry &B) {
    return A.LastUse < B.LastUse;
  });
  for (const Entry &Oldest : Entries)
    if (Total > MaxBytes && !fs::remove(Oldest.Path))
      Total -= Oldest.Bytes;
}

} // namespace cuptr::scan
