#include "checker/report/filters/Baseline.h"

#include "checker/report/Sources.h"
#include "checker/support/Nesting.h"
#include "checker/support/Wording.h"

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
         Object.mapOptional("rule", E.Rule) &&
         Object.mapOptional("parameters", E.Parameters) &&
         Object.mapOptional("statement", E.Statement);
}

static Error notABaseline(const Twine &Why) {
  return createStringError("not a cuptr baseline: " + Why);
}

Expected<Baseline> Baseline::parse(StringRef Text) {
  if (isNestedTooDeeply(Text))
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
  // A failed file may still have findings, through another unit.
  StringSet<> Found;
  for (const ReportedFinding &F : R.Findings)
    Found.insert(F.Fingerprint);
  llvm::erase_if(Entries,
                 [&](const Entry &E) { return Found.contains(E.Fingerprint); });
  for (const ReportedFinding &F : R.Findings)
    Entries.push_back({utf8(pathFromRoot(F.Where.File, R.Root)),
                       utf8(F.Function), F.Rule, F.Fingerprint,
                       utf8(F.Signature.Parameters), F.StatementHash});
  llvm::sort(Entries);
  Entries.erase(llvm::unique(Entries), Entries.end());
}

void Baseline::write(raw_ostream &OS) const {
  OS << "{\n  \"" << VersionKey << "\": " << FormatVersion
     << ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const Entry &E : Entries) {
    OS << Comma << "\n    {\"file\": " << json::Value(E.File)
       << ", \"function\": " << json::Value(E.Function)
       << ", \"rule\": " << json::Value(E.Rule)
       << ", \"fingerprint\": " << json::Value(E.Fingerprint);
    if (!E.Statement.empty())
      OS << ", \"parameters\": " << json::Value(E.Parameters)
         << ", \"statement\": " << json::Value(E.Statement);
    OS << '}';
  }
  OS << "\n  ]\n}\n";
}

namespace {

/// How well an entry fits a finding that has its statement, the best first.
enum class Fit : uint8_t { Exact, SameFunction, NewParameters, None };

} // namespace

static Fit fitOf(const Baseline::Entry &E, const ReportedFinding &F) {
  if (E.Statement.empty())
    return Fit::Exact;
  if (E.Parameters == utf8(F.Signature.Parameters))
    return E.Fingerprint == F.Fingerprint ? Fit::Exact : Fit::SameFunction;
  // Unless the entry's function is still there, this one may be what it became.
  return any_of(F.Signature.Others,
                [&](StringRef Other) { return utf8(Other) == E.Parameters; })
             ? Fit::None
             : Fit::NewParameters;
}

void Baseline::hideKnown(Report &R) const {
  StringMap<std::vector<const Entry *>> Unmet;
  for (const Entry &E : Entries) {
    auto &Alike = Unmet[E.Statement.empty() ? E.Fingerprint : E.Statement];
    // A line that is there twice stands for one finding.
    if (none_of(Alike, [&](const Entry *Other) {
          return Other->Fingerprint == E.Fingerprint &&
                 Other->Parameters == E.Parameters;
        }))
      Alike.push_back(&E);
  }
  auto Take = [&](StringRef Key, const ReportedFinding &F, Fit Wanted) {
    std::vector<const Entry *> &Alike = Unmet[Key];
    auto Found =
        find_if(Alike, [&](const Entry *E) { return fitOf(*E, F) == Wanted; });
    if (Found == Alike.end())
      return false;
    Alike.erase(Found);
    return true;
  };
  for (const Fit Wanted : {Fit::Exact, Fit::SameFunction, Fit::NewParameters})
    R.InBaseline += std::erase_if(R.Findings, [&](const ReportedFinding &F) {
      return Take(F.StatementHash, F, Wanted) || Take(F.Fingerprint, F, Wanted);
    });

  StringSet<> Checked = filesThatEnd(FileStatus::Full, R);
  size_t Gone = 0;
  for (const auto &Alike : Unmet)
    Gone += count_if(Alike.second,
                     [&](const Entry *E) { return Checked.contains(E->File); });
  if (Gone)
    R.Remarks.push_back(
        formatv("this scan did not meet {0} of the baseline; --write-baseline "
                "drops what has been mended",
                counted(Gone, "finding")));
}

} // namespace cuptr::report
