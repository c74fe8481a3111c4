#include "checker/report/formats/Formats.h"
#include "checker/support/Wording.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cuptr::report {
namespace {

/// A source line as it is shown, built piece by piece to learn the column at
/// which each piece starts.
struct ShownLine {
  std::string Text;
  unsigned Width = 0;

  void append(StringRef Piece) {
    constexpr unsigned TabStop = 8;
    while (!Piece.empty()) {
      StringRef Run = Piece.take_until([](char C) { return C == '\t'; });
      std::string Shown = Run.empty()
                              ? std::string(TabStop - Width % TabStop, ' ')
                              : printable(Run);
      Piece = Piece.drop_front(std::max<size_t>(Run.size(), 1));
      Width += std::max(sys::unicode::columnWidthUTF8(Shown), 0);
      Text += Shown;
    }
  }
};

} // namespace

/// Moves Index back to the start of the character that it is in.
static size_t characterStart(StringRef Text, size_t Index) {
  while (Index > 0 && Index < Text.size() && (Text[Index] & 0xC0) == 0x80)
    --Index;
  return Index;
}

static void writeExcerpt(const Location &Where, Sources &Files,
                         raw_ostream &OS) {
  StringRef Line = Files.line(Where);
  size_t Caret = Where.Column - 1;
  if (Line.empty() || Caret > Line.size())
    return;

  // Generated code can have lines of any length.
  constexpr size_t Reach = 160;
  size_t From = characterStart(Line, Caret - std::min(Caret, Reach));
  size_t To = characterStart(Line, std::min(Line.size(), Caret + Reach));
  size_t MarkEnd = std::min(To, Caret + Where.Length);

  ShownLine Shown;
  Shown.append(From > 0 ? "..." : "");
  Shown.append(Line.slice(From, Caret));
  unsigned Indent = Shown.Width;
  Shown.append(Line.slice(Caret, MarkEnd));
  unsigned Marked = std::max(Shown.Width - Indent, 1U);
  Shown.append(Line.slice(MarkEnd, To));
  Shown.append(To < Line.size() ? "..." : "");

  std::string Number = formatv("{0,5}", Where.Line);
  OS << Number << " | " << Shown.Text << '\n';
  OS.indent(Number.size()) << " | ";
  OS.indent(Indent).changeColor(raw_ostream::GREEN, /*Bold=*/true);
  OS << '^' << std::string(Marked - 1, '~');
  OS.resetColor() << '\n';
}

static void writeLabel(const Location &Where, StringRef Level,
                       raw_ostream::Colors Color, Sources &Files,
                       raw_ostream &OS) {
  StringRef Name = Files.displayName(Where.File);
  if (!Name.empty())
    OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << lineStart(Name) << ':' << Where.Line << ':' << Where.Column << ": ";
  OS.changeColor(Color, /*Bold=*/true) << Level << ": ";
  OS.resetColor();
}

void writeText(const Report &R, Sources &Files, raw_ostream &OS) {
  for (const ReportedFinding &F : R.Findings) {
    writeLabel(F.Where, F.IsError ? "error" : "warning",
               F.IsError ? raw_ostream::RED : raw_ostream::MAGENTA, Files, OS);
    OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << printable(F.Message) << " [" << F.Rule
        << (F.IsError ? ",-warnings-as-errors]" : "]");
    OS.resetColor() << '\n';
    writeExcerpt(F.Where, Files, OS);
    for (const Note &N : F.Notes) {
      writeLabel(N.Where, "note", raw_ostream::CYAN, Files, OS);
      OS << printable(N.Message) << '\n';
    }
  }
  for (const FileOutcome &File : R.Files)
    if (File.Status != FileStatus::Full)
      OS << lineStart(Files.displayName(File.Path))
         << ": remark: " << statusName(File.Status) << ": "
         << printable(File.reason()) << '\n';
  if (R.ListsCoverage)
    writeCoverageList(R, Files, OS);
}

} // namespace cuptr::report
