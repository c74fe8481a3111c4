#include "checker/report/fix/Fix.h"

#include "checker/report/fix/TextEdit.h"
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

static bool overlap(const Location &A, const Location &B) {
  return A.Offset < B.Offset + B.Length && B.Offset < A.Offset + A.Length;
}

/// Findings that ask for different things in one place show that neither
/// repair is right for every caller.
static std::vector<TextEdit> withoutConflicts(const std::set<TextEdit> &Edits) {
  std::vector<TextEdit> Result;
  copy_if(Edits, std::back_inserter(Result), [&](const TextEdit &Edit) {
    return none_of(Edits, [&](const TextEdit &Other) {
      return &Other != &Edit && overlap(Edit.Where, Other.Where);
    });
  });
  return Result;
}

/// Edits are sorted, and refer to the text Analysed.
static Error rewrite(StringRef Path, StringRef Analysed,
                     ArrayRef<TextEdit> Edits) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  StringRef Bytes = (*Buffer)->getBuffer();
  if (expectedToOptional(decodeText(Bytes)) != Analysed)
    return createFileError(Path, createStringError("changed during the scan"));

  std::string Text = Analysed.str();
  for (const TextEdit &Edit : reverse(Edits))
    Text.replace(Edit.Where.Offset, Edit.Where.Length, Edit.Replacement);
  Expected<std::string> Encoded = encodeLike(Bytes, Text);
  if (!Encoded)
    return createFileError(Path, Encoded.takeError());
  return replaceFile(Path, *Encoded);
}

bool applyFixes(Report &R, Sources &Files) {
  // By real path, since a file may be reached through links.
  std::map<std::string, std::set<TextEdit>> ByFile;
  for (const Finding &F : R.Findings)
    if (std::optional<TextEdit> Edit = editFor(F.Fix, Files)) {
      Edit->Where.File = realPath(Edit->Where.File);
      ByFile[Edit->Where.File].insert(*Edit);
    }

  size_t Made = 0;
  bool AllWritten = true;
  for (const auto &[Path, Wanted] : ByFile) {
    std::vector<TextEdit> Edits = withoutConflicts(Wanted);
    if (Edits.empty())
      continue;
    if (Error E = rewrite(Path, Files.text(Path), Edits)) {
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
