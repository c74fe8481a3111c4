#include "checker/scan/stages/Checking.h"

#include "checker/ir/Serialization.h"
#include "checker/report/formats/Formats.h"
#include "checker/scan/cache/BuildId.h"
#include "checker/scan/stages/BuildOptions.h"
#include "checker/scan/stages/CheckProgram.h"
#include "checker/scan/stages/CombineFindings.h"
#include "checker/scan/stages/Records.h"
#include "checker/scan/stages/ResultRecords.h"
#include "checker/scan/workers/Progress.h"
#include "checker/support/Digest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <map>
#include <set>

using namespace llvm;

namespace cuptr::scan {
namespace {

/// A program under one set of options. If its files' folders disagree about
/// them, it is checked once for each, and each check speaks for its own files.
struct ProgramCheck {
  const ir::LinkedProgram *Program;
  std::vector<const ParsedUnit *> Units;
  const AnalysisOptions *Options;
  rules::CheckResult Result;
  std::optional<Problem> Failure;
  unsigned Threads = 1;

  std::string cacheKey() const;
  /// Of its IR, in bytes: the best guess at its cost.
  uint64_t size() const;
  std::string work(const Session &S) const;
  bool read(StringRef Bytes) {
    return wire::decode(Bytes, Result) &&
           Result.Incomplete.size() == Units.size();
  }
  /// The unit whose settings apply to a finding in File.
  const ParsedUnit &ownerOf(StringRef File) const;
};

enum class Visibility : uint8_t { Shown, Excluded, HeaderFilter };

} // namespace

std::string ProgramCheck::cacheKey() const {
  std::vector<StringRef> Modules;
  for (const ParsedUnit *U : Units)
    Modules.push_back(U->Module.Digest);
  return digest(wire::encode(RecordVersion, StringRef(AnalysisBuildId),
                             *Options, Modules, Program->Bindings,
                             Program->NearMisses, Program->Duplicates,
                             Program->Borrowed));
}

uint64_t ProgramCheck::size() const {
  uint64_t Bytes = 0;
  for (const ParsedUnit *U : Units)
    Bytes += U->Module.Size;
  return Bytes;
}

std::string ProgramCheck::work(const Session &S) const {
  ExitOnError OrExit("cuptr: " + Units.front()->Job.File + ": ");
  std::vector<ir::Module> Modules;
  for (const ParsedUnit *U : Units)
    Modules.push_back(OrExit(loadModule(*U, S)));
  // An edit to a lone file leaves little as it was.
  const bool KeepsRecords = S.Saved.isOn() && Units.size() > 1;
  const ParsedUnit *Named = *max_element(Units, [](auto *A, auto *B) {
    return A->Record.MainFile < B->Record.MainFile;
  });
  const std::string Key =
      digest(wire::encode(RecordVersion, StringRef(AnalysisBuildId), *Options,
                          Units.front()->Job.File, Named->Record.MainFile));
  const std::string Earlier = KeepsRecords ? S.Saved.get(Key).value_or("") : "";
  engine::Memo Records(Earlier);
  std::string Output = wire::encode(OrExit(checkProgram(
      *Program, to_vector_of<const ir::Module *>(make_pointer_range(Modules)),
      *Options, Threads, KeepsRecords ? &Records : nullptr)));
  if (KeepsRecords)
    S.Saved.put(Key, std::move(Records).finish());
  return Output;
}

const ParsedUnit &ProgramCheck::ownerOf(StringRef File) const {
  auto Closeness = [&](const ParsedUnit *U) {
    return std::pair(U->Job.File == File,
                     is_contained(U->Record.ProjectFiles, File));
  };
  return **llvm::max_element(
      Units, [&](auto *A, auto *B) { return Closeness(A) < Closeness(B); });
}

Error verifyModels(ArrayRef<PlannedUnit> Units) {
  std::set<std::vector<ModelFile>> Seen = {{}};
  for (const PlannedUnit &U : Units)
    if (Seen.insert(U.Config.Analysis.Models).second)
      if (Error E = loadModels(U.Config.Analysis.Models).takeError())
        return E;
  return Error::success();
}

static std::vector<ProgramCheck>
planChecks(ArrayRef<ir::LinkedProgram> Programs,
           ArrayRef<const ParsedUnit *> Units) {
  std::vector<ProgramCheck> Checks;
  for (const ir::LinkedProgram &Program : Programs) {
    std::vector<const ParsedUnit *> Parts;
    for (uint32_t Index : Program.Units)
      Parts.push_back(Units[Index]);
    std::set<AnalysisOptions> Seen;
    for (const ParsedUnit *U : Parts)
      if (Seen.insert(U->Config.Analysis).second)
        Checks.push_back({&Program, Parts, &U->Config.Analysis});
  }
  return Checks;
}

static void execute(MutableArrayRef<ProgramCheck> Checks, Session &S) {
  std::vector<std::pair<ProgramCheck *, std::string>> Due;
  uint64_t TotalSize = 0;
  for (ProgramCheck &C : Checks) {
    if (S.IsVerbose)
      report::writeRemarks(
          {"program: " +
           join(map_range(C.Units,
                          [](auto *U) { return StringRef(U->Job.File); }),
                ", ")},
          errs());
    std::string Key = C.cacheKey();
    if (auto Entry = S.Saved.get(Key); Entry && C.read(*Entry)) {
      ++S.Statistics.Checking.Cached;
    } else {
      Due.emplace_back(&C, std::move(Key));
      TotalSize += C.size();
    }
  }
  if (Due.empty())
    return;
  // A large program that started last would finish alone.
  llvm::stable_sort(Due, [](const auto &A, const auto &B) {
    return A.first->size() > B.first->size();
  });

  std::vector<Task> Tasks;
  for (auto &[C, Key] : Due) {
    // A program that is a large share of the work gets that share of the cores.
    C->Threads = std::max<uint64_t>(
        1, divideNearest(S.Limits.Jobs * C->size(), TotalSize));
    StringRef Name = C->Units.front()->Job.File;
    auto Receive = [&, Name](const WorkerResult &Result) {
      S.Statistics.Checking.record(Name, Result);
      if (Result.Failure || !C->read(Result.Output)) {
        C->Result = {};
        C->Failure = Result.problemOf("the analysis");
      } else {
        S.Saved.put(Key, Result.Output);
        S.Statistics.Runs += C->Result.Runs;
        S.Statistics.Recalled += C->Result.Recalled;
        S.Statistics.Summarized += C->Result.Summarized;
        S.Statistics.RecalledSummaries += C->Result.RecalledSummaries;
      }
    };
    Tasks.push_back({Name, [&] { return C->work(S); }, Receive,
                     static_cast<unsigned>(C->Units.size()), C->Threads});
  }
  // Read here, the models are inherited by every worker.
  rules::builtinModels();
  runWithProgress("analysing", Tasks, S.Limits);
}

static std::vector<report::FileOutcome>
outcomes(ArrayRef<ParsedUnit> Units, ArrayRef<ProgramCheck> Checks) {
  std::map<StringRef, report::FileOutcome> Files;
  for (const ParsedUnit &U : Units) {
    report::FileOutcome &File = Files[U.Job.File];
    File.Path = U.Job.File;
    File.Rules = U.Config.Rules;
    for (const std::string &Path : U.Record.ProjectFiles)
      if (Path != U.Job.File && U.Config.showsHeader(Path) &&
          !report::anyMatches(U.Config.Lists.Exclude, Path))
        File.Headers.push_back(Path);
    for (const Problem &P : U.Record.Problems)
      File.addProblem(U.Record.Status, P);
    if (U.Record.Status > File.Status)
      File.addProblem(U.Record.Status, {"could not be read"});
  }
  for (const ProgramCheck &C : Checks)
    for (auto [Index, U] : enumerate(C.Units)) {
      report::FileOutcome &File = Files[U->Job.File];
      if (C.Failure)
        File.addProblem(FileStatus::Failed, *C.Failure);
      else if (!C.Result.Incomplete[Index].empty())
        File.addProblem(FileStatus::Partial, {C.Result.Incomplete[Index]});
    }
  auto Sorted = make_second_range(Files);
  return {Sorted.begin(), Sorted.end()};
}

/// What the settings of Owner do with the findings in File.
static Visibility visibilityOf(StringRef File, const ParsedUnit &Owner) {
  if (Owner.Job.File == File)
    return Visibility::Shown;
  if (report::anyMatches(Owner.Config.Lists.Exclude, File))
    return Visibility::Excluded;
  return Owner.Config.showsHeader(File) ? Visibility::Shown
                                        : Visibility::HeaderFilter;
}

static void addFindings(ArrayRef<ProgramCheck> Checks, report::Report &Result) {
  using Findings = std::vector<report::ReportedFinding>;
  std::map<Visibility, std::vector<Findings>> ByProgram;
  for (const ProgramCheck &C : Checks) {
    std::map<Visibility, Findings> Own;
    for (const Finding &F : C.Result.Findings) {
      const ParsedUnit &Owner = C.ownerOf(F.Where.File);
      const Settings &Config = Owner.Config;
      if (Config.Analysis == *C.Options && is_contained(Config.Rules, F.Rule))
        Own[visibilityOf(F.Where.File, Owner)].push_back(
            {F, "", is_contained(Config.RulesAsErrors, F.Rule)});
    }
    for (auto &[Is, List] : Own)
      ByProgram[Is].push_back(std::move(List));
  }
  Findings Shown = combineFindings(std::move(ByProgram[Visibility::Shown]));
  // Another unit's settings may show the same finding.
  std::set<std::pair<Location, StringRef>> Places;
  for (const Finding &F : Shown)
    Places.emplace(F.Where, F.Rule);
  auto Count = [&](Visibility Is) {
    Result.Findings = combineFindings(std::move(ByProgram[Is]));
    return Result.hide(
        [&](const Finding &F) { return !Places.contains({F.Where, F.Rule}); });
  };
  Result.InExcludedFiles = Count(Visibility::Excluded);
  Result.BehindHeaderFilter = Count(Visibility::HeaderFilter);
  Result.Findings = std::move(Shown);
}

static void addKernelPointers(ArrayRef<ProgramCheck> Checks,
                              report::Report &Result) {
  for (const ProgramCheck &C : Checks) {
    StringMap<bool> IsExcluded;
    for (const KernelPointer &P : C.Result.KernelPointers) {
      const std::string &File = P.Where.File;
      if (!IsExcluded.contains(File))
        IsExcluded[File] =
            visibilityOf(File, C.ownerOf(File)) == Visibility::Excluded;
      if (!IsExcluded[File])
        blameOptions(*C.Units.front(), Result.KernelPointers.emplace_back(P));
    }
  }
  mergeKernelPointers(Result.KernelPointers);
}

static void nameUnusedModels(ArrayRef<ProgramCheck> Checks,
                             report::Report &Result) {
  std::set<StringRef> Matched;
  std::set<std::vector<ModelFile>> InUse;
  for (const ProgramCheck &C : Checks) {
    Matched.insert(C.Result.MatchedModels.begin(),
                   C.Result.MatchedModels.end());
    if (!C.Failure && !C.Options->Models.empty())
      InUse.insert(C.Options->Models);
  }
  for (const std::vector<ModelFile> &Files : InUse) {
    const engine::Models Loaded = cantFail(loadModels(Files));
    for (const auto &[Name, File] : Loaded.userNames())
      if (!Matched.contains(Name))
        Result.Remarks.push_back(File + ": the model '" + Name +
                                 "' matches no function that this scan met");
  }
}

report::Report checkUnits(ArrayRef<ParsedUnit> Units, Session &S) {
  ExitOnError OrExit("cuptr: ", /*DefaultErrorExitCode=*/2);
  const std::vector<const ParsedUnit *> Readable = readable(Units);
  std::vector<ir::LinkedProgram> Programs = OrExit(linkByOptions(Readable));
  std::vector<ProgramCheck> Checks = planChecks(Programs, Readable);
  execute(Checks, S);

  report::Report Result{.Files = outcomes(Units, Checks)};
  addFindings(Checks, Result);
  addKernelPointers(Checks, Result);
  for (const ParsedUnit &U : Units)
    append_range(Result.Remarks, U.Record.Remarks);
  nameAssumedOptions(Units, S.IsVerbose, Result.Remarks);
  nameUnusedModels(Checks, Result);
  for (const ProgramCheck &C : Checks)
    errs() << C.Result.Log;
  return Result;
}

} // namespace cuptr::scan
