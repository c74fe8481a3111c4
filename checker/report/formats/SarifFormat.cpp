#include "Version.h"
#include "checker/report/RulePages.h"
#include "checker/report/fix/Repairer.h"
#include "checker/report/formats/Formats.h"
#include "checker/report/formats/Trace.h"
#include "checker/support/Wording.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace cuptr::report {

static constexpr StringLiteral RootId = "%SRCROOT%";

/// A single brace would start a placeholder.
static Object message(StringRef Text) {
  std::string Escaped;
  for (char C : utf8(Text))
    Escaped.append(C == '{' || C == '}' ? 2 : 1, C);
  return Object{{"text", Escaped}};
}

static Object describeRule(StringRef Rule) {
  Object Result{{"id", Rule},
                {"defaultConfiguration", Object{{"level", "warning"}}},
                {"properties", Object{{"tags", {"correctness", "cuda"}}}}};
  if (const RulePage *Page = pageOf(Rule)) {
    Result["shortDescription"] = message(Page->summary());
    Result["fullDescription"] = message(Page->summary());
    Result["help"] = Object{{"text", Page->Text}, {"markdown", Page->Text}};
  }
  return Result;
}

namespace {

class SarifWriter {
public:
  SarifWriter(const Report &R, Sources &Files) : R(R), Files(Files) {
    for (const RulePage &Page : rulePages())
      Rules.insert(Page.rule());
    for (const Finding &F : R.Findings)
      Rules.insert(F.Rule);
  }

  Object run();

private:
  Object artifact(StringRef Path) const;
  Object region(const Location &Where);
  Object location(const Location &Where);
  Object codeFlow(const Trace &Story);
  Object fix(const TextEdit &Edit);
  Object result(const ReportedFinding &F);
  Object invocation() const;

  const Report &R;
  Sources &Files;
  Repairer Repairs{Files, R};
  SetVector<StringRef> Rules;
};

} // namespace

Object SarifWriter::artifact(StringRef Path) const {
  StringRef Inside = relativeTo(Path, R.Root);
  if (Inside == Path)
    return Object{{"uri", "file://" + uriPath(Path)}};
  return Object{{"uri", uriPath(Inside)}, {"uriBaseId", RootId}};
}

Object SarifWriter::region(const Location &Where) {
  StringRef Text = Files.text(Where.File);
  auto ColumnAt = [&](size_t Offset) {
    StringRef Before = Text.take_front(Offset);
    return 1 + count_if(Before.substr(Before.find_last_of("\r\n") + 1),
                        [](char C) { return (C & 0xC0) != 0x80; });
  };
  return Object{{"startLine", Where.Line},
                {"startColumn", ColumnAt(Where.Offset)},
                {"endLine", Where.Line + Files.text(Where).count('\n')},
                {"endColumn", ColumnAt(Where.Offset + Where.Length)}};
}

Object SarifWriter::location(const Location &Where) {
  return Object{
      {"physicalLocation", Object{{"artifactLocation", artifact(Where.File)},
                                  {"region", region(Where)}}}};
}

Object SarifWriter::codeFlow(const Trace &Story) {
  Array Steps;
  for (const Note &Step : Story.Steps) {
    Object Place = location(Step.Where);
    Place["message"] = message(Step.Message);
    Steps.push_back(
        Object{{"location", std::move(Place)},
               {"kinds", Array{Step.OnDevice ? "device" : "host"}}});
  }
  return Object{
      {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}};
}

Object SarifWriter::fix(const TextEdit &Edit) {
  Object Replacement{{"deletedRegion", region(Edit.Where)},
                     {"insertedContent", Object{{"text", Edit.Replacement}}}};
  Object Change{{"artifactLocation", artifact(Edit.Where.File)},
                {"replacements", Array{std::move(Replacement)}}};
  return Object{{"description", message(Edit.Description)},
                {"artifactChanges", Array{std::move(Change)}}};
}

Object SarifWriter::result(const ReportedFinding &F) {
  Trace Story(F);
  Object Place = location(F.Where);
  if (!F.Function.empty())
    Place["logicalLocations"] = Array{
        Object{{"fullyQualifiedName", utf8(F.Function)}, {"kind", "function"}}};
  std::string Text = F.Message;
  for (const std::string &Advice : Story.Advice)
    Text += "; " + Advice;
  Object Result{{"ruleId", F.Rule},
                {"ruleIndex", find(Rules, F.Rule) - Rules.begin()},
                {"level", F.IsError ? "error" : "warning"},
                {"message", message(Text + F.verdictInWords())},
                {"locations", Array{std::move(Place)}},
                {"codeFlows", Array{codeFlow(Story)}},
                {"partialFingerprints", Object{{"cuptr/v1", F.Fingerprint}}}};
  if (!F.Verdict.empty())
    Result["properties"] =
        Object{{"verdict", F.Verdict}, {"evidence", utf8(F.Evidence)}};
  if (std::optional<TextEdit> Edit = Repairs.editFor(F))
    Result["fixes"] = Array{fix(*Edit)};
  return Result;
}

Object SarifWriter::invocation() const {
  Array Notifications;
  for (const FileOutcome &File : R.Files) {
    if (File.Status == FileStatus::Full)
      continue;
    Object Place{{"artifactLocation", artifact(File.Path)}};
    Notifications.push_back(Object{
        {"level", File.Status == FileStatus::Failed ? "error" : "warning"},
        {"message", message(statusName(File.Status) + (": " + File.reason()))},
        {"locations", Array{Object{{"physicalLocation", std::move(Place)}}}}});
  }
  return Object{{"executionSuccessful",
                 R.count(FileStatus::Failed) == 0 && !R.hasUnacceptedPartial()},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

Object SarifWriter::run() {
  Array Described;
  for (StringRef Rule : Rules)
    Described.push_back(describeRule(Rule));
  Object Driver{{"name", "cuptr"},
                {"semanticVersion", CUPTR_VERSION},
                {"rules", std::move(Described)}};
  Array Results;
  for (const ReportedFinding &F : R.Findings)
    Results.push_back(result(F));
  std::string RootUri = "file://" + uriPath(StringRef(R.Root).rtrim('/')) + '/';
  return Object{
      {"tool", Object{{"driver", std::move(Driver)}}},
      {"originalUriBaseIds", Object{{RootId, Object{{"uri", RootUri}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"invocations", Array{invocation()}},
      {"results", std::move(Results)}};
}

void writeSarif(const Report &R, Sources &Files, raw_ostream &OS) {
  json::OStream(OS, /*IndentSize=*/1)
      .value(
          Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Array{SarifWriter(R, Files).run()}}});
  OS << '\n';
}

} // namespace cuptr::report
