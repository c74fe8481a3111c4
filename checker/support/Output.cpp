#include "checker/support/Output.h"

#include "checker/support/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include <unistd.h>

using namespace llvm;

namespace cuptr {

Expected<Output> Output::open(StringRef Path) {
  namespace fs = sys::fs;
  Output Out;
  Out.Path = Path;
  if (Path.empty() || Path == "-" ||
      (fs::exists(Path) && !fs::is_regular_file(Path))) {
    Out.stream();
  } else {
    StringRef Folder = sys::path::parent_path(Path);
    Out.Failure =
        fs::access(fs::exists(Path) ? Path.str() : joinPath(Folder, "."),
                   fs::AccessMode::Write);
  }
  if (Out.Failure)
    return createFileError(Path, Out.Failure);
  return Out;
}

raw_ostream &Output::stream() {
  if (!OS) {
    OS = std::make_unique<raw_fd_ostream>(Path.empty() ? "-" : Path, Failure);
    OS->enable_colors(!Failure && OS->has_colors() &&
                      sys::Process::GetEnv("NO_COLOR").value_or("").empty());
  }
  return Failure ? nulls() : *OS;
}

Error Output::finish() {
  stream().flush();
  std::error_code Cause = Failure ? Failure : OS->error();
  OS->clear_error();
  return Cause ? createFileError(Path.empty() ? "standard output" : Path, Cause)
               : Error::success();
}

static std::error_code writeDurably(int File, StringRef Bytes) {
  raw_fd_ostream OS(File, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Bytes;
  std::error_code Cause = OS.error();
  OS.clear_error();
  return Cause || fsync(File) == 0 ? Cause : errnoAsErrorCode();
}

Error replaceFile(StringRef Path, StringRef Bytes) {
  namespace fs = sys::fs;
  std::string Real = realPath(Path);
  fs::file_status Old;
  bool Exists = !fs::status(Real, Old);
  if (Exists && !fs::is_regular_file(Old))
    return createFileError(Path, createStringError("not a regular file"));
  if (Exists && (!fs::can_write(Real) || !(Old.permissions() & fs::all_write)))
    return createFileError(Path, createStringError("the file is read-only"));

  Expected<fs::TempFile> New = fs::TempFile::create(
      joinPath(sys::path::parent_path(Real), ".cuptr-%%%%%%%%"));
  if (!New)
    return createFileError(Path, New.takeError());
  std::error_code Cause;
  if (Exists) {
    // It takes root to give a file away, and root to need to.
    (void)fs::changeFileOwnership(New->FD, Old.getUser(), Old.getGroup());
    Cause = fs::setPermissions(New->FD, Old.permissions());
  }
  if (!Cause)
    Cause = writeDurably(New->FD, Bytes);
  // TempFile::keep would fall back on a copy, which can stop half way.
  if (!Cause)
    Cause = fs::rename(New->TmpName, Real);
  consumeError(New->discard());
  return Cause ? createFileError(Path, Cause) : Error::success();
}

} // namespace cuptr
