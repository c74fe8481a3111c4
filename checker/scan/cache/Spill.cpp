#include "checker/scan/cache/Spill.h"

#include "checker/support/Digest.h"

#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuptr::scan {

Spill::Spill() {
  SmallString<64> Path;
  if (fs::createTemporaryFile("cuptr", "", File, Path))
    File = -1;
  else
    ::unlink(Path.c_str());
}

Spill::~Spill() {
  if (File >= 0)
    ::close(File);
}

Spill::Handle Spill::put(StringRef Bytes) {
  Handle H{digest(Bytes), End, Bytes.size()};
  if (::pwrite(File, Bytes.data(), H.Size, End) == ssize_t(H.Size))
    End += H.Size;
  else
    H.Held = std::make_shared<std::string>(Bytes);
  return H;
}

Expected<std::string> Spill::get(const Handle &H, uint64_t From,
                                 size_t Size) const {
  if (H.Held)
    return H.Held->substr(From, Size);
  std::string Bytes(Size, '\0');
  if (Size &&
      ::pread(File, Bytes.data(), Size, H.Offset + From) != ssize_t(Size))
    return createStringError("a temporary file could not be read back");
  return Bytes;
}

} // namespace cuptr::scan
