#include "checker/scan/workers/Stats.h"

#include "checker/support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuptr::scan {

void StageStats::record(StringRef File, const WorkerResult &Result) {
  Timings.push_back({File.str(), Result.Used.CpuSeconds});
  PeakBytes = std::max(PeakBytes, Result.Used.PeakBytes);
}

static double printStage(StringRef Name, const StageStats &Stage,
                         raw_ostream &OS) {
  double Seconds = 0;
  for (const StageStats::Timing &Task : Stage.Timings)
    Seconds += Task.CpuSeconds;
  OS << formatv("{0,-9} {1,6} {2,7} {3,8:f2} {4,8}\n", Name,
                Stage.Timings.size(), Stage.Cached, Seconds,
                Stage.PeakBytes >> 20);
  return Seconds;
}

static void printSlowest(StringRef Activity,
                         std::vector<StageStats::Timing> Timings,
                         raw_ostream &OS) {
  llvm::sort(Timings,
             [](auto &A, auto &B) { return A.CpuSeconds > B.CpuSeconds; });
  for (const StageStats::Timing &Task : ArrayRef(Timings).take_front(5))
    OS << formatv("{0,7:f2} s {1} {2}\n", Task.CpuSeconds, Activity,
                  printable(Task.File));
}

void Stats::print(raw_ostream &OS) const {
  Usage Own = ownUsage();
  OS << "stage        run  cached    CPU s  peak MB\n";
  double Total = Own.CpuSeconds;
  Total += printStage("parsing", Parsing, OS);
  Total += printStage("analysis", Checking, OS);
  OS << formatv("{0,-9} {1,6} {2,7}\n", " bodies", Summarized,
                RecalledSummaries);
  OS << formatv("{0,-9} {1,6} {2,7}\n", " entries", Runs, Recalled);
  OS << formatv("{0,-24} {1,8:f2} {2,8}\n", "scanner", Own.CpuSeconds,
                Own.PeakBytes >> 20);
  std::chrono::duration<double> Wall = std::chrono::steady_clock::now() - Start;
  OS << formatv("{0,-24} {1,8:f2} in {2:f2} s\n", "total", Total, Wall.count());
  printSlowest("parsing", Parsing.Timings, OS);
  printSlowest("analysing", Checking.Timings, OS);
}

} // namespace cuptr::scan
