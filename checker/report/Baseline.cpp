#include "checker/report/Baseline.h"

#include "checker/report/Sources.h"
#include "checker/report/Wording.h"
#include "checker/scan/Nesting.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cuptr::report {

/// Users keep these files: every earlier version must stay readable.
static constexpr int64_t FormatVersion = 1;
static constexpr StringLiteral VersionKey = "cuptr-baseline";

static bool fromJSON(const json::Value &Value, Baseline::Entry &E,
                     json::Path P) {
  json::ObjectMapper Object(Value, P);
  return Object && Object.map("fingerprint", E.Fingerprint) &&
         Object.mapOptional("file", E.File) &&
         Object.mapOptional("function", E.Function) &&
         Object.mapOptional("rule", E.Rule);
}

static Error notABaseline(const Twine &Why) {
  return createStringError("not a cuptr baseline: " + Why);
}

Expected<Baseline> Baseline::parse(StringRef Text) {
  if (scan::isNestedTooDeeply(Text))
    return notABaseline("nested too deeply");
  Expected<json::Value> Value = json::parse(Text);
  if (!Value)
    return notABaseline(toString(Value.takeError()));
  const json::Object *Top = Value->getAsObject();
  int64_t Version = Top ? Top->getInteger(VersionKey).value_or(0) : 0;
  if (Version < 1)
    return notABaseline("it has no \"" + VersionKey + "\" version");
  if (Version > FormatVersion)
    return createStringError("this baseline has version " + Twine(Version) +
                             ", which needs a newer cuptr");
  Baseline Result;
  json::Path::Root Root("baseline");
  if (!json::ObjectMapper(*Value, Root).map("findings", Result.Entries))
    return notABaseline(toString(Root.getError()));
  return Result;
}

static StringSet<> filesThatEnd(FileStatus Status, const Report &R) {
  StringSet<> Paths;
  for (const FileOutcome &File : R.Files)
    if (File.Status == Status)
      Paths.insert(utf8(pathFromRoot(File.Path, R.Root)));
  return Paths;
}

void Baseline::update(const Report &R) {
  StringSet<> Failed = filesThatEnd(FileStatus::Failed, R);
  llvm::erase_if(Entries,
                 [&](const Entry &E) { return !Failed.contains(E.File); });
  for (const ReportedFinding &F : R.Findings)
    Entries.push_back({utf8(pathFromRoot(F.Where.File, R.Root)),
                       utf8(F.Function), F.Rule, F.Fingerprint});
  llvm::sort(Entries);
  Entries.erase(llvm::unique(Entries), Entries.end());
}

void Baseline::write(raw_ostream &OS) const {
  OS << "{\n  \"" << VersionKey << "\": " << FormatVersion
     << ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const Entry &E : Entries)
    OS << Comma << "\n    {\"file\": " << json::Value(E.File)
       << ", \"function\": " << json::Value(E.Function)
       << ", \"rule\": " << json::Value(E.Rule)
       << ", \"fingerprint\": " << json::Value(E.Fingerprint) << '}';
  OS << "\n  ]\n}\n";
}

void Baseline::hideKnown(Report &R) const {
  StringSet<> Unmet;
  for (const Entry &E : Entries)
    Unmet.insert(E.Fingerprint);
  R.InBaseline += std::erase_if(R.Findings, [&](const ReportedFinding &F) {
    return Unmet.erase(F.Fingerprint);
  });

  StringSet<> Checked = filesThatEnd(FileStatus::Full, R);
  if (size_t Gone = count_if(Entries, [&](const Entry &E) {
        return Unmet.contains(E.Fingerprint) && Checked.contains(E.File);
      }))
    R.Remarks.push_back(
        formatv("this scan did not meet {0} of the baseline; --write-baseline "
                "drops what has been mended",
                counted(Gone, "finding")));
}

} // namespace cuptr::report
