#include "checker/report/fix/Fix.h"

#include "checker/report/fix/Repairer.h"
#include "checker/support/Digest.h"
#include "checker/support/Output.h"
#include "checker/support/Paths.h"
#include "checker/support/SourceText.h"
#include "checker/support/Wording.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>
#include <set>

using namespace llvm;

namespace cuptr::report {

namespace {

/// What is to become of one file.
struct Rewrite {
  std::set<TextEdit> Edits;
  /// The text that the edits were worked out from.
  StringRef Text;
  /// This file, or another in the trace of one of its findings, if that has
  /// changed since it was analysed.
  std::string StalePremise;
};

} // namespace

/// Findings that ask for different things in one place show that neither
/// repair is right for every caller.
static std::vector<TextEdit> withoutConflicts(const std::set<TextEdit> &Edits) {
  std::vector<TextEdit> Result;
  unsigned End = 0;
  for (auto Edit = Edits.begin(); Edit != Edits.end(); ++Edit) {
    const bool OverlapsEarlier = Edit->Where.Offset < End;
    End = std::max(End, Edit->Where.Offset + Edit->Where.Length);
    const auto Next = std::next(Edit);
    if (!OverlapsEarlier && (Next == Edits.end() || End <= Next->Where.Offset))
      Result.push_back(*Edit);
  }
  return Result;
}

static Error changedMeanwhile() {
  return createStringError("changed during the scan");
}

/// The bytes at Path, if they are those that were analysed.
static Expected<std::string> readUnchanged(StringRef Path, const Report &R) {
  auto Buffer = MemoryBuffer::getFileAsStream(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  if (digest((*Buffer)->getBuffer()) != R.Digests.lookup(Path))
    return changedMeanwhile();
  return (*Buffer)->getBuffer().str();
}

/// By real path, since a file may be reached through links.
static std::map<std::string, Rewrite> planRewrites(const Report &R,
                                                   Sources &Files) {
  StringMap<bool> Stale;
  auto IsStale = [&](StringRef Path) {
    const auto [Entry, IsNew] = Stale.try_emplace(Path);
    if (IsNew && R.Digests.contains(realPath(Path)))
      Entry->second = errorToBool(readUnchanged(realPath(Path), R).takeError());
    return Entry->second;
  };
  Repairer Repairs(Files, R);
  std::map<std::string, Rewrite> ByFile;
  for (const Finding &F : R.Findings) {
    const std::string &Path = F.Fix.Where.File;
    if (F.Fix.Kind == Repair::None)
      continue;
    Rewrite &File = ByFile[realPath(Path)];
    File.Text = Files.text(Path);
    if (IsStale(Path))
      File.StalePremise = Path;
    for (const Note &N : F.Notes)
      if (IsStale(N.Where.File))
        File.StalePremise = N.Where.File;
    if (std::optional<TextEdit> Edit = Repairs.editFor(F)) {
      Edit->Where.File.clear();
      File.Edits.insert(*Edit);
    }
  }
  return ByFile;
}

/// Edits are sorted, and do not overlap.
static Error rewrite(StringRef Path, const Rewrite &File,
                     ArrayRef<TextEdit> Edits, const Report &R) {
  if (!File.StalePremise.empty())
    return createFileError(File.StalePremise, changedMeanwhile());
  if (Edits.empty())
    return Error::success();
  Expected<std::string> Bytes = readUnchanged(Path, R);
  if (!Bytes)
    return createFileError(Path, Bytes.takeError());
  if (expectedToOptional(decodeText(*Bytes)) != File.Text)
    return createFileError(Path, changedMeanwhile());

  std::string Text;
  unsigned Done = 0;
  for (const TextEdit &Edit : Edits) {
    Text += File.Text.slice(Done, Edit.Where.Offset);
    Text += Edit.Replacement;
    Done = Edit.Where.Offset + Edit.Where.Length;
  }
  Text += File.Text.substr(Done);
  Expected<std::string> Encoded = encodeLike(*Bytes, Text);
  if (!Encoded)
    return createFileError(Path, Encoded.takeError());
  return replaceFile(Path, *Encoded,
                     [&] { return readUnchanged(Path, R).takeError(); });
}

bool applyFixes(Report &R, Sources &Files) {
  size_t Made = 0;
  bool AllWritten = true;
  for (const auto &[Path, File] : planRewrites(R, Files)) {
    const std::vector<TextEdit> Edits = withoutConflicts(File.Edits);
    if (Error E = rewrite(Path, File, Edits, R)) {
      R.Remarks.push_back("not fixed: " + toString(std::move(E)));
      AllWritten = false;
      continue;
    }
    Made += Edits.size();
    for (const TextEdit &Edit : Edits)
      R.Remarks.push_back(formatv("fixed: {0}:{1}:{2}: {3}",
                                  Files.displayName(Path), Edit.Where.Line,
                                  Edit.Where.Column, Edit.Description));
  }
  if (!R.Findings.empty())
    R.Remarks.push_back(formatv("--fix made {0} for {1}", counted(Made, "edit"),
                                counted(R.Findings.size(), "finding")));
  return AllWritten;
}

} // namespace cuptr::report
