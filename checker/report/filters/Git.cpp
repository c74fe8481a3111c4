#include "checker/report/filters/Git.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cuptr::report {

static Expected<std::string> git(StringRef Folder, ArrayRef<StringRef> Words) {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Paths[2];
  FileRemover Removers[2];
  for (auto [Path, Remover] : zip(Paths, Removers)) {
    if (std::error_code Cause = sys::fs::createTemporaryFile("cuptr", "", Path))
      return createFileError("a temporary file", Cause);
    Remover.setFile(Path);
  }

  SmallVector<StringRef> Command = {
      "git", "-C", Folder, "--no-optional-locks", "-c", "core.fsmonitor=false"};
  append_range(Command, Words);
  int Status =
      sys::ExecuteAndWait(*Program, Command, /*Env=*/std::nullopt,
                          {StringRef(), Paths[0].str(), Paths[1].str()});
  auto Said = MemoryBuffer::getFile(Paths[Status != 0]);
  if (!Said)
    return errorCodeToError(Said.getError());
  StringRef Text = (*Said)->getBuffer();
  if (Status == 0)
    return Text.str();
  Text.consume_front("fatal: ");
  return createStringError("git " + Words.front() + ": " +
                           (Text.empty() ? "failed" : Text.split('\n').first));
}

Expected<ChangedLines> changesSince(StringRef Revision, StringRef Folder) {
  Expected<std::string> Top = git(Folder, {"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  std::string Root = realPath(StringRef(*Top).drop_back());

  // The user's configuration may neither change the form nor run a program.
  Expected<std::string> Diff =
      git(Root, {"diff", "--unified=0", "--inter-hunk-context=0", "--text",
                 "--find-renames", "--no-color", "--no-ext-diff",
                 "--no-textconv", "--dst-prefix=b/", "--output-indicator-new=>",
                 "--end-of-options", Revision, "--"});
  if (!Diff)
    return Diff.takeError();
  Expected<std::string> Untracked =
      git(Root, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();

  ChangedLines Changed;
  Changed.addDiff(*Diff, Root);
  for (StringRef Name : split(*Untracked, '\0'))
    Changed.addWholeFile(joinPath(Root, Name));
  return Changed;
}

} // namespace cuptr::report
