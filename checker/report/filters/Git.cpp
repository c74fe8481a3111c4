#include "checker/report/filters/Git.h"

#include "checker/support/Git.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cuptr::report {

Expected<ChangedLines> changesSince(StringRef Revision, StringRef Folder) {
  Expected<std::string> Top = runGit(Folder, {"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  std::string Root = realPath(StringRef(*Top).drop_back());

  // The user's configuration may neither change the form nor run a program.
  Expected<std::string> Diff = runGit(
      Root, {"diff", "--unified=0", "--inter-hunk-context=0", "--text",
             "--find-renames", "--no-color", "--no-ext-diff", "--no-textconv",
             "--dst-prefix=b/", "--output-indicator-new=>", "--end-of-options",
             Revision, "--"});
  if (!Diff)
    return Diff.takeError();
  Expected<std::string> Untracked =
      runGit(Root, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();

  ChangedLines Changed;
  Changed.addDiff(*Diff, Root);
  for (StringRef Name : split(*Untracked, '\0'))
    Changed.addWholeFile(joinPath(Root, Name));
  return Changed;
}

} // namespace cuptr::report
