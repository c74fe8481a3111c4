#include "checker/scan/stages/Accounting.h"

#include "checker/report/filters/nolint/RuleNames.h"
#include "checker/scan/cache/FileStates.h"
#include "checker/support/Paths.h"
#include "rules/core/Check.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using cuptr::report::FileOutcome;

namespace cuptr::scan {

static FileOutcome &outcomeOf(const ParsedUnit &U, report::Report &R) {
  return *partition_point(
      R.Files, [&](const FileOutcome &File) { return File.Path < U.Job.File; });
}

static void listSkipped(const ParsedProject &Parsed, report::Report &R) {
  StringSet<> Read;
  for (const ParsedUnit &U : Parsed.Units) {
    Read.insert(U.Job.File);
    Read.insert_range(U.Record.IncludedFiles);
  }
  std::set<report::SkippedFile> Skipped;
  for (const report::SkippedFile &File : Parsed.Skipped)
    if (File.Cause == report::SkipCause::Excluded || !Read.contains(File.Path))
      Skipped.insert(File);
  R.Skipped.assign(Skipped.begin(), Skipped.end());
}

static void findMisspeltNoLints(const ParsedProject &Parsed,
                                report::Sources &Files, report::Report &R) {
  const std::vector<StringRef> Rules = rules::ruleNames();
  std::set<StringRef> Paths;
  for (const ParsedUnit &U : Parsed.Units)
    Paths.insert(U.Record.IncludedFiles.begin(), U.Record.IncludedFiles.end());
  // Files would keep each text, and most are never needed again.
  for (StringRef Path : Paths)
    append_range(R.Remarks,
                 report::misspeltNoLints(Parsed.Read(Path),
                                         Files.displayName(Path), Rules));
}

/// NOLINT, fingerprints and excerpts use the text of a finding's files as it is
/// now, so that must be the text that was parsed.
static void noticeLateChanges(report::Sources &Files, report::Report &R) {
  std::set<StringRef> Paths;
  for (const Finding &F : R.Findings) {
    Paths.insert({F.Where.File, F.Spelled.File, F.Inside.Where.File});
    for (const Location &Use : F.MacroUses)
      Paths.insert(Use.File);
  }
  FileStates Now;
  for (StringRef Path : Paths)
    if (auto It = R.Digests.find(realPath(Path)); It != R.Digests.end()) {
      Files.text(Path);
      if (Now.stateOf(Path) != It->second)
        It->second.clear();
    }
}

static void blameChangedFiles(ArrayRef<ParsedUnit> Units,
                              report::Sources &Files, report::Report &R) {
  if (none_of(R.Digests,
              [](const auto &Entry) { return Entry.second.empty(); }))
    return;
  for (const ParsedUnit &U : Units)
    for (const std::string &Path : U.Record.IncludedFiles)
      if (auto It = R.Digests.find(realPath(Path));
          It != R.Digests.end() && It->second.empty())
        outcomeOf(U, R).addProblem(
            FileStatus::Partial,
            {"'" + Files.displayName(Path).str() + "' changed during the scan",
             "scan again"});
}

void account(const ParsedProject &Parsed, const Session &S,
             report::Sources &Files, report::Report &R) {
  R.Root = Parsed.Root;
  R.IsWholeProject = Parsed.IsWholeProject;
  R.Remarks.insert(R.Remarks.begin(), Parsed.Remarks.begin(),
                   Parsed.Remarks.end());
  listSkipped(Parsed, R);
  findMisspeltNoLints(Parsed, Files, R);
  R.Digests = S.Digests;
  if (!Parsed.IsFromShards)
    noticeLateChanges(Files, R);
  blameChangedFiles(Parsed.Units, Files, R);
}

Error allowPartial(ArrayRef<std::string> Patterns, ParsedProject &Parsed) {
  Expected<PathGlobs> Globs = commandLineGlobs("--allow-partial", Patterns,
                                               Parsed.WorkingDir, Parsed.Root);
  if (!Globs)
    return Globs.takeError();
  for (ParsedUnit &U : Parsed.Units)
    append_range(U.Config.Lists.AllowPartial, *Globs);
  return Error::success();
}

static bool isReached(const ParsedUnit &U, const report::Filters &Change) {
  auto IsTouched = [&](StringRef Path) {
    return Change.changeTouches(Path) || Change.changeTouches(realPath(Path));
  };
  // A header that was found by a guess leaves only its name behind.
  auto IsTouchedOrGone = [&](StringRef Path) {
    return IsTouched(Path) ||
           Change.changeRemovesFileNamed(sys::path::filename(Path));
  };
  return IsTouched(U.Job.File) || any_of(U.Record.IncludedFiles, IsTouched) ||
         any_of(U.Record.SoughtPaths, IsTouchedOrGone);
}

void excusePartialFiles(ArrayRef<ParsedUnit> Units,
                        const report::Filters &Change, report::Report &R) {
  for (FileOutcome &File : R.Files)
    if (File.Status == FileStatus::Partial)
      File.Excused = report::Excuse::OutsideDiff;
  // A file that several targets build is reached if one of its units is.
  for (const ParsedUnit &U : Units) {
    FileOutcome &File = outcomeOf(U, R);
    if (File.Status != FileStatus::Partial)
      continue;
    if (report::anyMatches(U.Config.Lists.AllowPartial, File.Path))
      File.Excused = report::Excuse::Allowed;
    else if (isReached(U, Change))
      File.Excused = report::Excuse::None;
  }
}

} // namespace cuptr::scan
