#include "checker/support/Git.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

using namespace llvm;

namespace cuptr {

/// A hook's environment names the repository that runs the hook. That must not
/// override a Folder which has its own, as a submodule does.
static std::vector<StringRef> environmentFor(StringRef Folder) {
  const bool HasRepository = sys::fs::exists(joinPath(Folder, ".git"));
  std::vector<StringRef> Variables;
  for (char **Next = environ; *Next; ++Next)
    if (!HasRepository ||
        !is_contained({"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"},
                      StringRef(*Next).split('=').first))
      Variables.push_back(*Next);
  return Variables;
}

Expected<std::string> runGit(StringRef Folder, ArrayRef<StringRef> Words) {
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
      sys::ExecuteAndWait(*Program, Command, environmentFor(Folder),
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

Expected<std::vector<std::string>> listWithGit(StringRef Folder,
                                               ArrayRef<StringRef> Words) {
  Expected<std::string> Text = runGit(Folder, Words);
  if (!Text)
    return Text.takeError();
  std::vector<std::string> Items;
  for (StringRef Item : split(*Text, '\0'))
    if (!Item.empty())
      Items.push_back(Item.str());
  return Items;
}

} // namespace cuptr
