// The stages, in order:
//
//   plan    which files, with which flags and settings    project/, config/
//   parse   each unit to IR, in a worker or from the cache    stages/Parsing
//   check   link the units into programs and run the rules    stages/Checking
//   filter  NOLINT, the baseline, the diff, and then repeats  report/filters
//   report  write, fix, sum up                                report/formats
//
// `check --shard` stops after the parse, and `merge` starts there.

#include "checker/scan/Pipeline.h"

#include "checker/finding/Repeats.h"
#include "checker/frontend/command/Toolkit.h"
#include "checker/report/Fingerprint.h"
#include "checker/report/filters/nolint/NoLint.h"
#include "checker/report/fix/Fix.h"
#include "checker/scan/Inspection.h"
#include "checker/scan/Overwrites.h"
#include "checker/scan/stages/Accounting.h"
#include "checker/scan/stages/Checking.h"
#include "checker/scan/stages/Mending.h"
#include "checker/scan/stages/Parts.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"
#include "rules/core/Check.h"

using namespace llvm;

namespace cuptr::scan {
namespace {

/// What the stages after planning work with.
class Pipeline {
public:
  explicit Pipeline(const ScanOptions &Options);
  ~Pipeline();

  Expected<ExitStatus> check(Sequel Instead);
  Expected<ExitStatus> merge();

private:
  Expected<Plan> plan(StringRef CudaPath) const;
  /// Reads and opens what the end of the scan needs, so that a mistake in an
  /// option shows before the work is done.
  Error prepareReport(StringRef Root);
  Expected<ExitStatus> saveShard(const Plan &Planned, StringRef CudaPath);
  Expected<ExitStatus> conclude(const ParsedProject &Parsed, Sequel Instead);
  Error filter(report::Report &R, report::Sources &Files);
  Expected<ExitStatus> publish(report::Report &R, report::Sources &Files);

  const ScanOptions &Options;
  Session S;
  std::optional<report::Filters> OldFindings;
  std::optional<Output> Out;
};

} // namespace

Expected<ExitStatus> Pipeline::check(Sequel Instead) {
  Expected<std::string> CudaPath = frontend::findToolkit(Options.CudaPath);
  if (!CudaPath)
    return CudaPath.takeError();
  Expected<Plan> Planned = plan(*CudaPath);
  if (!Planned)
    return Planned.takeError();
  if (Error E = prepareReport(Planned->Root))
    return E;
  if (Options.ListFiles)
    return listPlan(*Planned, *Out);
  if (Options.Verbose)
    describePlan(*Planned, *CudaPath, errs());
  if (Planned->Units.empty())
    return createStringError("nothing to check: every file is excluded");
  if (Options.Shard)
    return saveShard(*Planned, *CudaPath);

  ParsedProject Parsed{*Planned, parse(Planned->Units, *CudaPath, S),
                       realPath("."), textOrEmpty};
  dropParts(Parsed);
  if (Error E = protect(Options, to_vector(S.Dependencies.keys())))
    return E;
  if (Options.DumpIr)
    return dumpIr(Parsed.Units, S, *Out);
  return conclude(Parsed, Instead);
}

Expected<ExitStatus> Pipeline::merge() {
  Expected<ParsedProject> Parsed = readShards(Options.Input.Paths, S);
  if (!Parsed)
    return Parsed.takeError();
  dropParts(*Parsed);
  if (Error E = allowPartial(Options.Settings.AllowPartial, *Parsed))
    return E;
  if (Error E =
          protectPlanned(Options, to_vector_of<PlannedUnit, 0>(Parsed->Units)))
    return E;
  if (Error E = protect(Options, to_vector(S.Digests.keys())))
    return E;
  if (Error E = prepareReport(Parsed->Root))
    return E;
  return conclude(*Parsed, nullptr);
}

Expected<Plan> Pipeline::plan(StringRef CudaPath) const {
  Expected<Plan> Planned = makePlan(Options.Input, CudaPath);
  if (!Planned)
    return Planned;
  Expected<Configuration> Folders = Configuration::create(
      Options.Settings, rules::ruleNames(), Planned->Root);
  if (!Folders)
    return Folders.takeError();
  if (Error E = Planned->configure(*Folders))
    return E;
  if (Error E = verifyModels(Planned->Units))
    return E;
  if (Error E = protectPlanned(Options, Planned->Units))
    return E;
  if (Error E = protect(Options, to_vector_of<StringRef>(Planned->Databases)))
    return E;
  if (CudaPath.empty())
    Planned->Remarks.push_back(
        "using built-in declarations of CUDA's runtime and driver APIs; "
        "--cuda-path names a toolkit");
  return Planned;
}

Error Pipeline::prepareReport(StringRef Root) {
  if (Error E =
          report::Filters::create(Options.Filter, Root).moveInto(OldFindings))
    return E;
  Expected<Output> Opened = Output::open(Options.Output);
  if (!Opened)
    return Opened.takeError();
  Out.emplace(std::move(*Opened));
  return Error::success();
}

Expected<ExitStatus> Pipeline::saveShard(const Plan &Planned,
                                         StringRef CudaPath) {
  const ShardOrigin Origin = ShardOrigin::of(Planned, CudaPath);
  const std::vector<ParsedUnit> Units =
      parse(shareOf(Planned, *Options.Shard), CudaPath, S);
  if (Error E = protect(Options, to_vector(S.Dependencies.keys())))
    return E;
  if (Error E =
          writeShard(Planned, *Options.Shard, Origin, Units, S, Out->stream()))
    return E;
  if (Error E = Out->finish())
    return E;
  if (Options.Stats)
    S.Statistics.print(errs());
  errs() << "cuptr: shard " << Options.Shard->Index << '/'
         << Options.Shard->Count << " holds " << counted(Units.size(), "file")
         << '\n';
  return Clean;
}

Expected<ExitStatus> Pipeline::conclude(const ParsedProject &Parsed,
                                        Sequel Instead) {
  report::Sources Files(Parsed.Read, Parsed.WorkingDir);
  report::Report R = checkUnits(Parsed.Units, S);
  R.ListsCoverage = Options.Coverage;
  R.IsVerbose = Options.Verbose;
  account(Parsed, S, Files, R);
  if (!Options.Strict)
    excusePartialFiles(Parsed.Units, *OldFindings, R);
  R.IsStrict = Options.Strict;
  R.BestMend = bestMend(R, Parsed.IsFromShards ? Request() : Options.Input);
  if (Error E = filter(R, Files))
    return E;
  if (!Instead)
    return publish(R, Files);
  dropRepeats(R.Findings);
  return Instead(R, Parsed.Units, S, Files, *Out);
}

Error Pipeline::filter(report::Report &R, report::Sources &Files) {
  // In this order, a NOLINT on one of two like statements renames neither.
  report::assignFingerprints(R.Findings, Files, R.Root);
  report::NoLint Comments(Files);
  R.Suppressed = R.hide([&](auto &F) { return Comments.suppresses(F); });
  append_range(R.Remarks, Comments.complaints());
  return OldFindings->apply(R, Files);
}

Expected<ExitStatus> Pipeline::publish(report::Report &R,
                                       report::Sources &Files) {
  // A mistake is shown once, and mended in every place.
  std::vector<report::ReportedFinding> WithRepeats = R.Findings;
  dropRepeats(R.Findings);
  report::write(R, Options.Form, Files, Out->stream());
  if (Error E = Out->finish())
    return E;
  std::swap(R.Findings, WithRepeats);
  const bool FixFailed = Options.Fix && !report::applyFixes(R, Files);
  std::swap(R.Findings, WithRepeats);

  if (Options.Coverage && Options.Form != report::Format::Text)
    report::writeCoverageList(R, Files, errs());
  if (Options.Stats)
    S.Statistics.print(errs());
  report::writeSummary(R, Files, errs());

  const bool HasPartial = R.hasUnacceptedPartial();
  if (FixFailed || R.count(FileStatus::Failed) ||
      (Options.Strict && HasPartial))
    return Trouble;
  if (!R.Findings.empty())
    return HasFindings;
  return HasPartial ? Trouble : Clean;
}

Pipeline::Pipeline(const ScanOptions &Options) : Options(Options) {
  S.Limits = Options.Limits;
  S.Shortcuts = Options.Shortcuts;
  S.IsVerbose = Options.Verbose;
  if (Options.CacheDir.empty())
    return;
  S.Saved = Cache(Options.CacheDir);
  if (!S.Saved.isOn())
    report::writeRemarks({"cannot keep a cache in '" + Options.CacheDir +
                          "'; name another folder with --cache-dir"},
                         errs());
}

Pipeline::~Pipeline() {
  if (S.Statistics.didWork())
    S.Saved.trim(Options.CacheBytes);
}

Expected<ExitStatus> check(const ScanOptions &Options, Sequel Instead) {
  if (Options.DumpConfig)
    return dumpSettings(Options);
  return Pipeline(Options).check(Instead);
}

Expected<ExitStatus> merge(const ScanOptions &Options) {
  return Pipeline(Options).merge();
}

} // namespace cuptr::scan
