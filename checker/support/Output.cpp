#include "checker/support/Output.h"

#include "checker/support/Paths.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <filesystem>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuptr {

/// Where the links at Path lead, even if nothing is there yet. Stops in /proc,
/// where a link such as /dev/stdout's stands for an open descriptor.
static std::string followLinks(StringRef Path) {
  constexpr unsigned MaxLinks = 40;
  std::string Target = sourcePath(Path);
  for (unsigned I = 0; I < MaxLinks && !isUnder(Target, "/proc"); ++I) {
    std::error_code NoLink;
    const std::string Next = std::filesystem::read_symlink(Target, NoLink);
    if (NoLink)
      break;
    Target = sourcePath(Next, sys::path::parent_path(Target));
  }
  return Target;
}

static std::error_code flush(raw_fd_ostream &OS) {
  OS.flush();
  const std::error_code Cause = OS.error();
  OS.clear_error();
  return Cause;
}

/// The next contents of a file. They gather in a temporary file beside it,
/// which is made on the first write.
class PendingFile {
public:
  explicit PendingFile(StringRef Path) : Target(followLinks(Path)) {}
  ~PendingFile() {
    if (!Temporary)
      return;
    flush(*OS);
    consumeError(Temporary->discard());
  }

  Error checkWritable() const;
  raw_ostream &stream();
  Error commit(function_ref<Error()> LastCheck = nullptr);

private:
  std::string Target;
  std::error_code Failure;
  std::optional<fs::TempFile> Temporary;
  std::optional<raw_fd_ostream> OS;
};

Error PendingFile::checkWritable() const {
  if (fs::file_status Old; !fs::status(Target, Old, /*follow=*/false)) {
    if (!fs::is_regular_file(Old))
      return createStringError("not a regular file");
    if (!fs::can_write(Target) || !(Old.permissions() & fs::all_write))
      return createStringError("the file is read-only");
  }
  const std::error_code Cause = fs::access(
      joinPath(sys::path::parent_path(Target), "."), fs::AccessMode::Write);
  if (Cause == std::errc::permission_denied)
    return createStringError("its folder is read-only");
  return errorCodeToError(Cause);
}

raw_ostream &PendingFile::stream() {
  if (!Temporary && !Failure) {
    Expected<fs::TempFile> New = fs::TempFile::create(
        joinPath(sys::path::parent_path(Target), ".cuptr-%%%%%%%%"));
    if (!New) {
      Failure = errorToErrorCode(New.takeError());
      return nulls();
    }
    Temporary.emplace(std::move(*New));
    OS.emplace(Temporary->FD, /*shouldClose=*/false);
    if (fs::file_status Old; !fs::status(Target, Old)) {
      // Only root can keep another user's file theirs.
      (void)fs::changeFileOwnership(Temporary->FD, Old.getUser(),
                                    Old.getGroup());
      Failure = fs::setPermissions(Temporary->FD, Old.permissions());
    }
  }
  return Failure ? nulls() : *OS;
}

Error PendingFile::commit(function_ref<Error()> LastCheck) {
  stream();
  if (!Failure)
    Failure = flush(*OS);
  if (!Failure && fsync(Temporary->FD) != 0)
    Failure = errnoAsErrorCode();
  if (Failure)
    return errorCodeToError(Failure);
  if (Error E = LastCheck ? LastCheck() : Error::success())
    return E;
  // TempFile::keep would fall back on a copy, which can stop half way.
  return errorCodeToError(fs::rename(Temporary->TmpName, Target));
}

static Error naming(StringRef Path, Error E) {
  return E ? createFileError(Path, std::move(E)) : Error::success();
}

Output::Output(StringRef Path) : Path(Path) {}
Output::Output(Output &&) = default;
Output::~Output() {
  if (Direct)
    flush(*Direct);
}

Expected<Output> Output::open(StringRef Path) {
  const bool IsStandard = Path.empty() || Path == "-";
  Output Out(IsStandard ? "standard output" : Path);
  if (!IsStandard && !isUnder(followLinks(Path), "/proc") &&
      (!fs::exists(Path) || fs::is_regular_file(Path))) {
    Out.File = std::make_unique<PendingFile>(Path);
    if (Error E = Out.File->checkWritable())
      return createFileError(Path, std::move(E));
    return Out;
  }
  // Appending spares the log in `-o /dev/stdout >> log`.
  std::error_code Cause;
  Out.Direct = std::make_unique<raw_fd_ostream>(IsStandard ? "-" : Path, Cause,
                                                fs::OF_Append);
  if (Cause)
    return createFileError(Path, Cause);
  Out.Direct->enable_colors(
      Out.Direct->has_colors() &&
      sys::Process::GetEnv("NO_COLOR").value_or("").empty());
  return Out;
}

raw_ostream &Output::stream() { return File ? File->stream() : *Direct; }

Error Output::finish() {
  return naming(Path, File ? File->commit() : errorCodeToError(flush(*Direct)));
}

Error replaceFile(StringRef Path, StringRef Bytes,
                  function_ref<Error()> LastCheck) {
  PendingFile New(Path);
  if (Error E = New.checkWritable())
    return createFileError(Path, std::move(E));
  New.stream() << Bytes;
  return naming(Path, New.commit(LastCheck));
}

} // namespace cuptr
