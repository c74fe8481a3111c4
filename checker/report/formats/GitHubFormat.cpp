#include "checker/report/formats/Formats.h"
#include "checker/support/Wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuptr::report {

/// The runner decodes `%XX` for just the characters that would end a field.
static std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  for (char C : Text)
    if (Special.contains(C))
      Result += '%' + toHex(StringRef(&C, 1));
    else
      Result += C;
  return printable(Result);
}

static std::string body(StringRef Text) { return escape(Text, "%\r\n"); }
static std::string property(StringRef Text) { return escape(Text, "%\r\n:,"); }

void writeGitHub(const Report &R, raw_ostream &OS) {
  for (const ReportedFinding &F : R.Findings) {
    OS << formatv("::{0} file={1},line={2},col={3},title={4}::{5}",
                  F.IsError ? "error" : "warning",
                  property(relativeTo(F.Where.File, R.Root)), F.Where.Line,
                  F.Where.Column, F.Rule, body(F.Message + F.verdictInWords()));
    for (const Note &N : F.Notes) {
      OS << "%0A";
      if (!N.Where.File.empty())
        OS << body(printable(relativeTo(N.Where.File, R.Root))) << ':'
           << N.Where.Line << ": ";
      OS << body(N.Message);
    }
    OS << '\n';
  }
  for (const FileOutcome &File : R.Files)
    if (File.Status != FileStatus::Full)
      OS << formatv("::{0} file={1},title=cuptr could {2} this file::{3}\n",
                    File.Excused == Excuse::None ? "error" : "notice",
                    property(relativeTo(File.Path, R.Root)),
                    File.Status == FileStatus::Failed ? "not check"
                                                      : "check only a part of",
                    body(File.reason()));
}

} // namespace cuptr::report
