#include "checker/report/filters/Baseline.h"

#include "checker/report/Fingerprint.h"
#include "checker/report/filters/Reach.h"
#include "checker/support/Nesting.h"
#include "checker/support/Wording.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include <list>
#include <map>

using namespace llvm;

namespace cuptr::report {

/// Users keep these files: every earlier version must stay readable.
static constexpr int64_t FormatVersion = 1;
static constexpr StringLiteral VersionKey = "cuptr-baseline";

static bool fromJSON(const json::Value &Value, Baseline::Entry &E,
                     json::Path P) {
  json::ObjectMapper Object(Value, P);
  return Object && Object.map("fingerprint", E.Fingerprint) &&
         Object.map("file", E.File) && Object.map("function", E.Function) &&
         Object.map("rule", E.Rule) && Object.map("statement", E.Statement) &&
         Object.map("parameters", E.Parameters) &&
         Object.mapOptional("needs", E.Needs) &&
         Object.mapOptional("covers-repeats", E.CoversRepeats);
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
  json::ObjectMapper Object(*Value, Root);
  bool ListsRepeats = false;
  if (!Object.map("findings", Result.Entries) ||
      !Object.mapOptional("lists-repeats", ListsRepeats))
    return notABaseline(toString(Root.getError()));
  for (Entry &E : Result.Entries)
    E.CoversRepeats |= !ListsRepeats;
  return Result;
}

void Baseline::write(raw_ostream &OS) const {
  OS << "{\n  \"" << VersionKey << "\": " << FormatVersion
     << ",\n  \"lists-repeats\": true,\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const Entry &E : Entries) {
    OS << Comma << "\n    {\"file\": " << json::Value(E.File)
       << ", \"function\": " << json::Value(E.Function)
       << ", \"rule\": " << json::Value(E.Rule)
       << ", \"fingerprint\": " << json::Value(E.Fingerprint)
       << ", \"parameters\": " << json::Value(E.Parameters)
       << ", \"statement\": " << json::Value(E.Statement);
    if (!E.Needs.empty())
      OS << ", \"needs\": " << json::Value(E.Needs);
    if (E.CoversRepeats)
      OS << ", \"covers-repeats\": true";
    OS << '}';
  }
  OS << "\n  ]\n}\n";
}

namespace {

/// How well an entry fits a finding that has its statement, the best first.
enum class Fit : uint8_t { Exact, SameFunction, NewParameters, None };

} // namespace

static Fit fitOf(const Baseline::Entry &E, const ReportedFinding &F) {
  if (E.Parameters == utf8(F.Signature.Parameters))
    return E.Fingerprint == F.Fingerprint ? Fit::Exact : Fit::SameFunction;
  // Unless the entry's function is still there, this one may be what it became.
  return any_of(F.Signature.Others,
                [&](StringRef Other) { return utf8(Other) == E.Parameters; })
             ? Fit::None
             : Fit::NewParameters;
}

std::vector<const Baseline::Entry *> Baseline::match(const Report &R) const {
  StringMap<std::list<const Entry *>> Unmet;
  // A line that is there twice stands for one finding.
  DenseSet<std::pair<StringRef, StringRef>> Listed;
  for (const Entry &E : Entries)
    if (Listed.insert({E.Fingerprint, E.Parameters}).second)
      Unmet[E.Statement].push_back(&E);

  std::vector<const Entry *> Matches(R.Findings.size());
  const std::vector<size_t> Order = repeatsLast(R.Findings);
  for (const Fit Wanted : {Fit::Exact, Fit::SameFunction, Fit::NewParameters})
    for (const size_t Index : Order) {
      if (Matches[Index])
        continue;
      const ReportedFinding &F = R.Findings[Index];
      std::list<const Entry *> &Alike = Unmet[F.StatementHash];
      const auto Found = find_if(
          Alike, [&](const Entry *E) { return fitOf(*E, F) == Wanted; });
      if (Found != Alike.end()) {
        Matches[Index] = *Found;
        Alike.erase(Found);
      }
    }
  // An entry of an older baseline stands where the harm is done, for all
  // callers.
  for (auto [F, Match] : zip(R.Findings, Matches))
    for (const Entry *E : Unmet[F.InsideHash])
      if (!Match && E->CoversRepeats)
        Match = E;
  return Matches;
}

/// Whether the scan would have met E's finding, if it were still there.
static bool isWithinReach(const Baseline::Entry &E, const Reach &Scan) {
  std::vector<std::string> Paths = E.Needs;
  Paths.push_back(E.File);
  return Scan.covers(Paths, E.Rule);
}

void Baseline::update(const Report &R) {
  const Reach Scan(R);
  const std::vector<const Entry *> Matches = match(R);
  const DenseSet<const Entry *> Met(from_range, Matches);
  std::vector<Entry> Next;
  for (const Entry &E : Entries)
    if (!Met.contains(&E) && !isWithinReach(E, Scan))
      Next.push_back(E);
  for (const auto &[F, Old] : zip(R.Findings, Matches)) {
    Next.push_back({utf8(pathFromRoot(F.Where.File, R.Root)), utf8(F.Function),
                    F.Rule, F.Fingerprint, utf8(F.Signature.Parameters),
                    F.StatementHash, Scan.needsOf(F)});
    // Its repeats may lie in files that this scan did not read.
    Next.back().CoversRepeats = Old && Old->CoversRepeats && !Scan.isComplete();
  }
  llvm::sort(Next);
  Next.erase(llvm::unique(Next), Next.end());
  Entries = std::move(Next);
}

void Baseline::hideKnown(Report &R) const {
  if (Entries.empty())
    return;
  const std::vector<const Entry *> Matches = match(R);
  // For each mistake, the point in the analysis from which it is covered.
  std::map<uint64_t, unsigned> CoveredFrom;
  for (const auto &[F, E] : zip(R.Findings, Matches))
    if (E && E->CoversRepeats)
      for (const uint64_t Mistake : F.Mistakes)
        CoveredFrom.try_emplace(Mistake, F.Sequence);
  size_t Index = 0;
  R.InBaseline += R.hide([&](const ReportedFinding &F) {
    return Matches[Index++] || any_of(F.Mistakes, [&](uint64_t Mistake) {
             const auto From = CoveredFrom.find(Mistake);
             return From != CoveredFrom.end() && From->second <= F.Sequence;
           });
  });

  const Reach Scan(R);
  DenseSet<StringRef> Met;
  for (const Entry *E : Matches)
    if (E)
      Met.insert(E->Fingerprint);
  if (const size_t Gone = count_if(Entries, [&](const Entry &E) {
        return !Met.contains(E.Fingerprint) && isWithinReach(E, Scan);
      }))
    R.Remarks.push_back(
        formatv("this scan did not meet {0} of the baseline; --write-baseline "
                "drops what has been mended",
                counted(Gone, "finding")));
}

} // namespace cuptr::report
