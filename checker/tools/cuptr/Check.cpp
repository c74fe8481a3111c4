// `cuptr check` and `cuptr merge`: two ways to parsed units, and one from
// there.

#include "rules/core/Check.h"
#include "checker/finding/Repeats.h"
#include "checker/frontend/command/Toolkit.h"
#include "checker/report/Fingerprint.h"
#include "checker/report/filters/nolint/NoLint.h"
#include "checker/report/fix/Fix.h"
#include "checker/report/formats/Formats.h"
#include "checker/scan/stages/Checking.h"
#include "checker/support/Output.h"
#include "checker/support/Paths.h"
#include "checker/support/Wording.h"
#include "checker/tools/cuptr/Commands.h"
#include "checker/tools/cuptr/Confirm.h"
#include "checker/tools/cuptr/Overwrites.h"

using namespace llvm;

namespace cuptr::tools {
namespace {

/// A session as the command line sets it up.
class Scan : public scan::Session {
public:
  explicit Scan(const Invocation &I) : I(I) {
    Limits = I.Limits;
    Shortcuts = I.Shortcuts;
    if (I.CacheDir.empty())
      return;
    Saved = scan::Cache(I.CacheDir);
    if (!Saved.isOn())
      report::writeRemarks({"cannot keep a cache in '" + I.CacheDir +
                            "'; name another folder with --cache-dir"},
                           errs());
  }

  ~Scan() {
    if (!Statistics.Parsing.Runs.empty() || !Statistics.Analysis.Runs.empty())
      Saved.trim(I.CacheBytes);
  }

  /// Analyses Units and writes what is found.
  Expected<ExitStatus> conclude(ArrayRef<scan::ParsedUnit> Units,
                                StringRef Root, ArrayRef<std::string> Remarks,
                                report::Sources Files, report::Filters &Old,
                                Output &Out);
  Expected<ExitStatus> saveShard(const scan::Plan &Plan, StringRef CudaPath,
                                 Output &Out);
  Expected<ExitStatus> dumpIr(ArrayRef<scan::ParsedUnit> Units, Output &Out);

private:
  const Invocation &I;
};

} // namespace

static void applyNoLint(report::Report &R, report::Sources &Files) {
  report::NoLint Comments(Files);
  R.Suppressed =
      R.hide([&](const Finding &F) { return Comments.suppresses(F); });
  append_range(R.Remarks, Comments.complaints());
}

Expected<ExitStatus> Scan::conclude(ArrayRef<scan::ParsedUnit> Units,
                                    StringRef Root,
                                    ArrayRef<std::string> Remarks,
                                    report::Sources Files, report::Filters &Old,
                                    Output &Out) {
  report::Report R = scan::analyse(Units, *this);
  R.Remarks.insert(R.Remarks.begin(), Remarks.begin(), Remarks.end());
  R.Root = Root;
  // In this order, a NOLINT on one of two like statements renames neither.
  report::assignFingerprints(R.Findings, Files, Root);
  applyNoLint(R, Files);
  if (Error E = Old.apply(R, Files))
    return E;
  report::Report WithRepeats{.Findings = R.Findings};
  dropRepeats(R.Findings);
  R.ListsCoverage = I.Coverage;
  if (I.Which == Command::Confirm)
    return confirm(I, R, Units, Root, *this, Files, Out);

  report::write(R, I.Form, Files, Out.stream());
  if (Error E = Out.finish())
    return E;
  std::swap(R.Findings, WithRepeats.Findings);
  bool FixFailed = I.Fix && !report::applyFixes(R, Files);
  std::swap(R.Findings, WithRepeats.Findings);
  if (I.Coverage && I.Form != Format::Text)
    report::writeCoverageList(R, Files, errs());
  if (I.Stats)
    Statistics.print(errs());
  report::writeSummary(R, Files, errs());

  if (FixFailed || R.count(FileStatus::Failed) ||
      (I.Strict && R.count(FileStatus::Partial)))
    return Trouble;
  return R.Findings.empty() ? Clean : HasFindings;
}

Expected<ExitStatus> Scan::saveShard(const scan::Plan &Plan, StringRef CudaPath,
                                     Output &Out) {
  std::vector<scan::ParsedUnit> Units =
      scan::parseEach(scan::shareOf(Plan, *I.Shard), CudaPath, *this);
  if (Error E = protect(I, to_vector(Dependencies.keys())))
    return E;
  Error Written =
      scan::writeShard(Plan, *I.Shard, CudaPath, Units, *this, Out.stream());
  if (Error E = joinErrors(std::move(Written), Out.finish()))
    return E;
  if (I.Stats)
    Statistics.print(errs());
  errs() << "cuptr: shard " << I.Shard->Index << '/' << I.Shard->Count
         << " holds " << counted(Units.size(), "file") << '\n';
  return Clean;
}

Expected<ExitStatus> Scan::dumpIr(ArrayRef<scan::ParsedUnit> Units,
                                  Output &Out) {
  ExitStatus Status = Clean;
  for (const scan::ParsedUnit &U : Units) {
    for (const Problem &P : U.Record.Problems)
      report::writeRemarks({U.Job.File + ": " + P.Cause}, errs());
    if (U.failed()) {
      Status = Trouble;
      continue;
    }
    Expected<ir::Module> Module = scan::loadModule(U, *this);
    if (!Module)
      return createFileError(U.Job.File, Module.takeError());
    ir::print(*Module, Out.stream());
  }
  if (Error E = Out.finish())
    return E;
  return Status;
}

static Expected<scan::Plan> configuredPlan(const Invocation &I) {
  auto Folders = scan::Configuration::create(I.Settings, rules::ruleNames());
  if (!Folders)
    return Folders.takeError();
  Expected<scan::Plan> Plan = scan::makePlan(I.Input);
  if (!Plan)
    return Plan;
  if (Error E = Plan->configure(*Folders))
    return E;
  if (Error E = scan::verifyModels(Plan->Units))
    return E;
  if (Error E = protectPlanned(I, Plan->Units))
    return E;
  if (Error E = protect(I, to_vector_of<StringRef>(Plan->Databases)))
    return E;
  return Plan;
}

Expected<ExitStatus> check(const Invocation &I) {
  Scan S(I);
  Expected<std::string> CudaPath = frontend::findToolkit(I.CudaPath);
  if (!CudaPath)
    return CudaPath.takeError();
  Expected<scan::Plan> Plan = configuredPlan(I);
  if (!Plan)
    return Plan.takeError();
  if (CudaPath->empty())
    Plan->Remarks.push_back(
        "using built-in declarations of CUDA's runtime and driver APIs; "
        "--cuda-path names a toolkit");
  Expected<report::Filters> Old = report::Filters::create(I.Filter, Plan->Root);
  if (!Old)
    return Old.takeError();
  Expected<Output> Out = Output::open(I.Output);
  if (!Out)
    return Out.takeError();

  if (I.Shard)
    return S.saveShard(*Plan, *CudaPath, *Out);
  std::vector<scan::ParsedUnit> Units =
      scan::parseProject(Plan->Units, *CudaPath, S);
  if (Error E = protect(I, to_vector(S.Dependencies.keys())))
    return E;
  if (I.DumpIr)
    return S.dumpIr(Units, *Out);
  return S.conclude(Units, Plan->Root, Plan->Remarks,
                    {textOrEmpty, realPath(".")}, *Old, *Out);
}

Expected<ExitStatus> merge(const Invocation &I) {
  Scan S(I);
  Expected<scan::MergedShards> Merged = scan::readShards(I.Input.Paths, S);
  if (!Merged)
    return Merged.takeError();
  if (Error E = protectPlanned(I, to_vector_of<scan::Unit, 0>(Merged->Units)))
    return E;
  if (Error E = protect(I, to_vector(Merged->Texts.keys())))
    return E;
  Expected<report::Filters> Old =
      report::Filters::create(I.Filter, Merged->Root);
  if (!Old)
    return Old.takeError();
  Expected<Output> Out = Output::open(I.Output);
  if (!Out)
    return Out.takeError();
  auto TextOf = [&](StringRef Path) {
    return expectedToOptional(S.Modules.get(Merged->Texts.lookup(Path)))
        .value_or("");
  };
  return S.conclude(Merged->Units, Merged->Root, Merged->Remarks,
                    {TextOf, Merged->WorkingDir}, *Old, *Out);
}

} // namespace cuptr::tools
