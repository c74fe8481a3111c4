// The page is html/page.html. All that comes from the project travels as JSON,
// which html/report.js shows as text and never as markup.

#include "Version.h"
#include "checker/report/CoverageTally.h"
#include "checker/report/RulePages.h"
#include "checker/report/fix/Repairer.h"
#include "checker/report/formats/Formats.h"
#include "checker/report/formats/Trace.h"
#include "checker/support/Wording.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"
#include <set>

using namespace llvm;
using json::Array;
using json::Object;

namespace cuptr::report {

static constexpr unsigned ContextLines = 2;
/// Generated code can have lines of any length.
static constexpr size_t MaxLineBytes = 400;

static std::string shownCode(StringRef Code) {
  return join(map_range(split(Code, '\t'), printable), "\t");
}

static StringRef clip(StringRef Line) {
  size_t End = std::min(Line.size(), MaxLineBytes);
  while (End > 0 && End < Line.size() && (Line[End] & 0xC0) == 0x80)
    --End;
  return Line.take_front(End);
}

/// In the UTF-16 units by which JavaScript counts.
static size_t shownLength(StringRef Code) {
  size_t Units = 0;
  for (unsigned char Byte : shownCode(Code))
    Units += ((Byte & 0xC0) != 0x80) + (Byte >= 0xF0);
  return Units;
}

namespace {

class PageData {
public:
  PageData(const Report &R, Sources &Files) : R(R), Files(Files) {}

  Object build();

private:
  std::string nameOf(StringRef Path) const {
    return printable(relativeTo(Path, R.Root));
  }
  Object step(const Note &Step);
  Object finding(const ReportedFinding &F);
  Object excerpt(StringRef Path, const std::set<unsigned> &Wanted);
  Object coverage() const;

  const Report &R;
  Sources &Files;
  Repairer Repairs{Files, R};
  /// The lines to show, each once however many traces pass through it.
  MapVector<std::string, std::set<unsigned>, StringMap<unsigned>> Shown;
};

} // namespace

Object PageData::step(const Note &Step) {
  const Location &Where = Step.Where;
  auto File = Shown.try_emplace(Where.File).first;
  for (unsigned Line = Where.Line - std::min(Where.Line, ContextLines);
       Line <= Where.Line + ContextLines; ++Line)
    File->second.insert(Line);
  StringRef Line = clip(Files.line(Where));
  return Object{
      {"source", File - Shown.begin()},
      {"line", Where.Line},
      {"from", shownLength(Line.take_front(Where.Column - 1))},
      {"to", shownLength(Line.take_front(Where.Column - 1 + Where.Length))},
      {"device", Step.OnDevice},
      {"message", printable(Step.Message)}};
}

Object PageData::finding(const ReportedFinding &F) {
  Trace Story(F);
  Array Steps;
  for (const Note &Step : Story.Steps)
    Steps.push_back(step(Step));
  Object Result{{"rule", F.Rule},
                {"error", F.IsError},
                {"function", printable(F.Function)},
                {"fingerprint", F.Fingerprint},
                {"verdict", F.Verdict},
                {"evidence", printable(F.Evidence)},
                {"steps", std::move(Steps)},
                {"advice", Array(map_range(Story.Advice, printable))}};
  if (std::optional<TextEdit> Edit = Repairs.editFor(F))
    Result["fix"] = printable(Edit->Description);
  return Result;
}

Object PageData::excerpt(StringRef Path, const std::set<unsigned> &Wanted) {
  Object Lines;
  StringRef Rest = Files.text(Path);
  for (unsigned Number = 1; !Rest.empty(); ++Number) {
    StringRef Line = Rest.take_front(Rest.find_first_of("\r\n"));
    Rest = Rest.drop_front(Line.size());
    Rest.consume_front("\r");
    Rest.consume_front("\n");
    if (Wanted.contains(Number))
      Lines[utostr(Number)] =
          shownCode(clip(Line)) + (Line.size() > MaxLineBytes ? "..." : "");
  }
  return Object{{"path", nameOf(Path)}, {"lines", std::move(Lines)}};
}

Object PageData::coverage() const {
  auto PlaceOf = [&](const Location &Where) {
    return Where.File.empty() ? ""
                              : nameOf(Where.File) + ":" + utostr(Where.Line);
  };
  const CoverageTally Tally(R.KernelPointers);
  Array Groups;
  for (const CoverageTally::Cause &Cause : Tally.Causes)
    for (const CoverageTally::Remedy &Remedy : Cause.Remedies) {
      Array Pointers;
      for (const KernelPointer *P : Remedy.Pointers)
        Pointers.push_back(Object{{"place", PlaceOf(P->Where)},
                                  {"what", printable(describe(*P))},
                                  {"lostAt", PlaceOf(P->LostAt)}});
      Groups.push_back(Object{{"cause", printable(Cause.Name)},
                              {"remedy", printable(Remedy.Text)},
                              {"pointers", std::move(Pointers)}});
    }
  return Object{{"total", Tally.Total},
                {"summary", printable(Tally.inWords())},
                {"best", printable(Tally.bestInWords())},
                {"groups", std::move(Groups)}};
}

Object PageData::build() {
  Array Findings, Excerpts, Unread;
  for (const ReportedFinding &F : R.Findings)
    Findings.push_back(finding(F));
  for (const auto &[Path, Lines] : Shown)
    Excerpts.push_back(excerpt(Path, Lines));
  for (const FileOutcome &File : R.Files)
    if (File.Status != FileStatus::Full)
      Unread.push_back(Object{{"path", nameOf(File.Path)},
                              {"status", statusName(File.Status)},
                              {"reason", printable(File.reason())}});
  Object Summaries;
  for (const RulePage &Page : rulePages())
    Summaries[Page.rule()] = Page.summary();
  return Object{{"version", CUPTR_VERSION},
                {"project", printable(sys::path::filename(R.Root))},
                {"fileCount", R.Files.size()},
                {"hidden", R.hiddenCounts()},
                {"skipped", countByCause(R.Skipped)},
                {"summaries", std::move(Summaries)},
                {"findings", std::move(Findings)},
                {"sources", std::move(Excerpts)},
                {"coverage", coverage()},
                {"unread", std::move(Unread)}};
}

/// Without a `<`, nothing can end the script element that holds it.
static std::string inertJson(const json::Value &Value) {
  std::string Text;
  raw_string_ostream(Text) << Value;
  return join(split(Text, '<'), "\\u003c");
}

void writeHtml(const Report &R, Sources &Files, raw_ostream &OS) {
  StringMap<std::string> Parts = {
#include "HtmlAssets.inc"
  };
  Parts["data"] = inertJson(PageData(R, Files).build());
  Parts["script-hash"] =
      encodeBase64(SHA256::hash(arrayRefFromStringRef(Parts["report.js"])));
  for (StringRef Rest = Parts["page.html"]; !Rest.empty();) {
    auto [Literal, Field] = Rest.split("{{");
    OS << Literal << Parts.lookup(Field.split("}}").first);
    Rest = Field.split("}}").second;
  }
}

} // namespace cuptr::report
