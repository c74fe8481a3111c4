#include "checker/scan/stages/Checking.h"

#include "checker/ir/Serialization.h"
#include "checker/report/CoverageTally.h"
#include "checker/scan/cache/BuildId.h"
#include "checker/scan/stages/CheckProgram.h"
#include "checker/scan/stages/CombineFindings.h"
#include "checker/scan/stages/Records.h"
#include "checker/scan/workers/Progress.h"
#include "checker/support/Digest.h"

#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

using namespace llvm;

namespace cuptr::wire {

void fields(auto &IO, Is<Location> auto &L) {
  IO(L.File, L.Line, L.Column, L.Offset, L.Length);
}
void fields(auto &IO, Is<Note> auto &N) { IO(N.Where, N.Message, N.OnDevice); }
void fields(auto &IO, Is<Property> auto &P) {
  std::apply([&](auto... Member) { IO(P.*Member...); }, Property::members());
}
void fields(auto &IO, Is<Anchor> auto &A) { IO(A.Unit, A.Where, A.Spelled); }
void fields(auto &IO, Is<Reading> auto &R) {
  IO(R.Is, R.Position, R.Argument, R.Fields, R.Dereferenced);
}
void fields(auto &IO, Is<Claim> auto &C) {
  IO(C.What, C.Event, C.Readings, C.Launches, C.Declarations, C.Release,
     C.ReleasedArgument);
}
void fields(auto &IO, Is<Repair> auto &R) {
  IO(R.Kind, R.Where, R.From, R.To, R.Call);
}
void fields(auto &IO, Is<Overload> auto &O) { IO(O.Parameters, O.Others); }
void fields(auto &IO, Is<Finding> auto &F) {
  IO(F.Rule, F.Where, F.Spelled, F.Statement, F.Function, F.Signature,
     F.Message, F.Notes, F.Fix, F.Testable, F.Mistakes, F.Sequence);
}
void fields(auto &IO, Is<KernelPointer> auto &P) {
  IO(P.Where, P.Spelled, P.Position, P.Kernel, P.Parameter, P.Result, P.Cause,
     P.LostAt, P.Remedy);
}
void fields(auto &IO, Is<rules::CheckResult> auto &C) {
  IO(C.Findings, C.Incomplete, C.KernelPointers, C.MatchedModels, C.Log);
}
void fields(auto &IO, Is<ir::SymbolRef> auto &S) { IO(S.Unit, S.Symbol); }
void fields(auto &IO, Is<ir::Binding> auto &B) { IO(B.From, B.To); }

} // namespace cuptr::wire

namespace cuptr::scan {
namespace {

/// A program under one set of options. If its files' folders disagree about
/// them, it is run once for each, and each run speaks for its own files.
struct Run {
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

} // namespace

std::string Run::cacheKey() const {
  std::vector<StringRef> Modules;
  for (const ParsedUnit *U : Units)
    Modules.push_back(U->Module.Digest);
  return digest(wire::encode(RecordVersion, StringRef(AnalysisBuildId),
                             *Options, Modules, Program->Bindings,
                             Program->NearMisses, Program->Duplicates));
}

uint64_t Run::size() const {
  uint64_t Bytes = 0;
  for (const ParsedUnit *U : Units)
    Bytes += U->Module.Size;
  return Bytes;
}

std::string Run::work(const Session &S) const {
  ExitOnError OrExit("cuptr: " + Units.front()->Job.File + ": ");
  std::vector<ir::Module> Modules;
  for (const ParsedUnit *U : Units)
    Modules.push_back(OrExit(loadModule(*U, S)));
  return wire::encode(OrExit(checkProgram(
      *Program, to_vector_of<const ir::Module *>(make_pointer_range(Modules)),
      *Options, Threads)));
}

const ParsedUnit &Run::ownerOf(StringRef File) const {
  auto Claim = [&](const ParsedUnit *U) {
    return std::pair(U->Job.File == File,
                     is_contained(U->Record.ProjectFiles, File));
  };
  return **llvm::max_element(
      Units, [&](auto *A, auto *B) { return Claim(A) < Claim(B); });
}

Error verifyModels(ArrayRef<Unit> Units) {
  std::set<std::vector<ModelFile>> Seen = {{}};
  for (const Unit &U : Units)
    if (Seen.insert(U.Config.Analysis.Models).second)
      if (Error E = loadModels(U.Config.Analysis.Models).takeError())
        return E;
  return Error::success();
}

static std::vector<Run> planRuns(ArrayRef<ir::LinkedProgram> Programs,
                                 ArrayRef<const ParsedUnit *> Units) {
  std::vector<Run> Runs;
  for (const ir::LinkedProgram &Program : Programs) {
    std::vector<const ParsedUnit *> Parts;
    for (uint32_t Index : Program.Units)
      Parts.push_back(Units[Index]);
    std::set<AnalysisOptions> Seen;
    for (const ParsedUnit *U : Parts)
      if (Seen.insert(U->Config.Analysis).second)
        Runs.push_back({&Program, Parts, &U->Config.Analysis});
  }
  return Runs;
}

static void execute(MutableArrayRef<Run> Runs, Session &S) {
  std::vector<std::pair<Run *, std::string>> Due;
  uint64_t TotalSize = 0;
  for (Run &R : Runs) {
    std::string Key = R.cacheKey();
    if (auto Entry = S.Saved.get(Key); Entry && R.read(*Entry)) {
      ++S.Statistics.Analysis.Cached;
    } else {
      Due.emplace_back(&R, std::move(Key));
      TotalSize += R.size();
    }
  }
  if (Due.empty())
    return;
  // A large program that started last would finish alone.
  llvm::stable_sort(Due, [](const auto &A, const auto &B) {
    return A.first->size() > B.first->size();
  });

  std::vector<Task> Tasks;
  for (auto &[R, Key] : Due) {
    // A program that is a large share of the work gets that share of the cores.
    R->Threads = std::max<uint64_t>(
        1, divideNearest(S.Limits.Jobs * R->size(), TotalSize));
    StringRef Name = R->Units.front()->Job.File;
    auto Receive = [&, Name](const WorkerResult &Result) {
      S.Statistics.Analysis.record(Name, Result);
      if (Result.Failure || !R->read(Result.Output))
        R->Failure = Result.problemOf("the analysis");
      else
        S.Saved.put(Key, Result.Output);
    };
    Tasks.push_back({Name, [&] { return R->work(S); }, Receive,
                     static_cast<unsigned>(R->Units.size()), R->Threads});
  }
  // Read here, the models are inherited by every worker.
  rules::builtinModels();
  runWithProgress("analysing", Tasks, S.Limits);
}

static std::vector<report::FileOutcome> outcomes(ArrayRef<ParsedUnit> Units,
                                                 ArrayRef<Run> Runs) {
  std::map<StringRef, report::FileOutcome> Files;
  for (const ParsedUnit &U : Units) {
    report::FileOutcome &File = Files[U.Job.File];
    File.Path = U.Job.File;
    File.Rules = U.Config.Rules;
    for (const std::string &Path : U.Record.ProjectFiles)
      if (Path != U.Job.File && U.Config.showsHeader(Path))
        File.Headers.push_back(Path);
    for (const Problem &P : U.Record.Problems)
      File.addProblem(U.Record.Status, P);
    if (U.Record.Status > File.Status)
      File.addProblem(U.Record.Status, {"could not be read"});
  }
  for (const Run &R : Runs)
    for (auto [Index, U] : enumerate(R.Units)) {
      report::FileOutcome &File = Files[U->Job.File];
      if (R.Failure)
        File.addProblem(FileStatus::Failed, *R.Failure);
      else if (!R.Result.Incomplete[Index].empty())
        File.addProblem(FileStatus::Partial, {R.Result.Incomplete[Index]});
    }
  auto Sorted = make_second_range(Files);
  return {Sorted.begin(), Sorted.end()};
}

static std::vector<report::ReportedFinding> findings(ArrayRef<Run> Runs) {
  std::vector<std::vector<report::ReportedFinding>> ByProgram;
  for (const Run &R : Runs) {
    if (R.Failure)
      continue;
    std::vector<report::ReportedFinding> &Own = ByProgram.emplace_back();
    for (const Finding &F : R.Result.Findings) {
      const ParsedUnit &Owner = R.ownerOf(F.Where.File);
      const Settings &Config = Owner.Config;
      if (Config.Analysis == *R.Options && is_contained(Config.Rules, F.Rule) &&
          (Owner.Job.File == F.Where.File || Config.showsHeader(F.Where.File)))
        Own.push_back({F, "", is_contained(Config.RulesAsErrors, F.Rule)});
    }
  }
  return combineFindings(std::move(ByProgram));
}

report::Report analyse(ArrayRef<ParsedUnit> Units, Session &S) {
  ExitOnError OrExit("cuptr: ", /*DefaultErrorExitCode=*/2);
  const std::vector<const ParsedUnit *> Readable = readable(Units);
  std::vector<ir::LinkedProgram> Programs =
      ir::link(OrExit(linkUnitsOf(Readable)));
  std::vector<Run> Runs = planRuns(Programs, Readable);
  execute(Runs, S);

  report::Report Result{findings(Runs), outcomes(Units, Runs)};
  for (const ParsedUnit &U : Units)
    append_range(Result.Remarks, U.Record.Remarks);
  for (const Run &R : Runs) {
    append_range(Result.KernelPointers, R.Result.KernelPointers);
    errs() << R.Result.Log;
  }
  report::mergeKernelPointers(Result.KernelPointers);
  return Result;
}

} // namespace cuptr::scan
