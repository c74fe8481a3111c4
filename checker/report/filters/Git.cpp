#include "checker/report/filters/Git.h"

#include "checker/support/Git.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuptr::report {
namespace {

/// Object names. Tip is empty if it is the working tree.
struct Range {
  std::string Base, Tip;
};

} // namespace

static Expected<Range> resolve(StringRef Revision, StringRef Root) {
  if (Revision.starts_with("-"))
    return createStringError("'" + Revision + "' is not a revision");
  Expected<std::string> Names =
      runGit(Root, {"rev-parse", "--revs-only", Revision, "--"});
  if (!Names)
    return Names.takeError();
  // A range is its tips, and then its bases with a '^' in front.
  SmallVector<StringRef> Tips, Bases;
  for (StringRef Name : split(StringRef(*Names).trim(), '\n'))
    (Name.consume_front("^") ? Bases : Tips).push_back(Name);
  if (Tips.size() == 1 && Bases.empty())
    return Range{Tips[0].str()};
  if (Tips.empty() || Bases.empty())
    return createStringError("'" + Revision +
                             "' has no common ancestor here; a shallow clone "
                             "needs more of its history");
  if (errorToBool(runGit(Root, {"merge-base", "--is-ancestor", Tips[0], "HEAD"})
                      .takeError()))
    return createStringError("the end of '" + Revision +
                             "' is not part of what is checked out");
  return Range{Bases[0].str(), Tips[0].str()};
}

static Error addTrackedFiles(const Range &Wanted, StringRef Root,
                             ChangedLines &Changed) {
  if (!Wanted.Tip.empty()) {
    Patch Committed, Since;
    if (Error E = diff(Root, {Wanted.Base, Wanted.Tip}).moveInto(Committed))
      return E;
    if (Error E = diff(Root, {Wanted.Tip}).moveInto(Since))
      return E;
    carryForward(Committed, Since);
    Changed.add(Committed);
  }
  Expected<Patch> Local =
      diff(Root, {Wanted.Tip.empty() ? StringRef(Wanted.Base) : "HEAD"});
  if (!Local)
    return Local.takeError();
  Changed.add(*Local);
  return Error::success();
}

static Error addRepository(const Range &Wanted, StringRef Root,
                           ChangedLines &Changed);

static bool isEmptyFolder(StringRef Folder) {
  std::error_code Unreadable;
  return sys::fs::directory_iterator(Folder, Unreadable) ==
         sys::fs::directory_iterator();
}

/// Name is a submodule of Root, whose index has it at the commit Recorded.
static Error addSubmodule(StringRef Name, StringRef Recorded, StringRef Base,
                          StringRef Root, ChangedLines &Changed) {
  const std::string Folder = joinPath(Root, Name);
  Expected<std::string> Entry =
      runGit(Root, {"--literal-pathspecs", "ls-tree", Base, "--", Name});
  if (!Entry)
    return Entry.takeError();
  StringRef Old = *Entry;
  if (!Old.consume_front("160000 commit ")) {
    Changed.addWhole(Folder);
    return Error::success();
  }
  Old = Old.split('\t').first;

  const std::string Subject = "--diff: submodule '" + Name.str() + "' ";
  if (!sys::fs::exists(joinPath(Folder, ".git"))) {
    if (Old != Recorded || !isEmptyFolder(Folder))
      Changed.addUncompared(Folder, Subject + "is not checked out, so it "
                                              "cannot be compared");
  } else if (errorToBool(runGit(Folder, {"cat-file", "-e", Old}).takeError())) {
    Changed.addUncompared(Folder, Subject + "lacks the commit " + Old.str() +
                                      ", so all of it counts as changed");
  } else {
    return addRepository({Old.str()}, Folder, Changed);
  }
  return Error::success();
}

static Error addRepository(const Range &Wanted, StringRef Root,
                           ChangedLines &Changed) {
  if (Error E = addTrackedFiles(Wanted, Root, Changed))
    return E;
  // This names a nested repository as a whole, by its folder.
  auto Untracked =
      listWithGit(Root, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();
  for (const std::string &Name : *Untracked)
    Changed.addWhole(joinPath(Root, Name));

  auto Index = listWithGit(Root, {"ls-files", "-z", "--stage"});
  if (!Index)
    return Index.takeError();
  // "MODE OBJECT STAGE\tNAME"
  for (StringRef Entry : *Index)
    if (Entry.consume_front("160000 "))
      if (Error E =
              addSubmodule(Entry.split('\t').second, Entry.split(' ').first,
                           Wanted.Base, Root, Changed))
        return E;
  return Error::success();
}

Expected<ChangedLines> changesSince(StringRef Revision, StringRef Folder) {
  Expected<std::string> Top = runGit(Folder, {"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  const std::string Root = realPath(StringRef(*Top).drop_back());
  Expected<Range> Wanted = resolve(Revision, Root);
  if (!Wanted)
    return Wanted.takeError();
  ChangedLines Changed;
  if (Error E = addRepository(*Wanted, Root, Changed))
    return E;
  return Changed;
}

} // namespace cuptr::report
