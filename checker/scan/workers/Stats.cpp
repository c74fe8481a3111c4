#include "checker/scan/workers/Stats.h"

#include "checker/support/Wording.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuptr::scan {

void StageStats::record(StringRef File, const WorkerResult &Result) {
  Runs.push_back({File.str(), Result.Used.CpuSeconds});
  PeakBytes = std::max(PeakBytes, Result.Used.PeakBytes);
}

static double printStage(StringRef Name, const StageStats &Stage,
                         raw_ostream &OS) {
  double Seconds = 0;
  for (const StageStats::Run &Run : Stage.Runs)
    Seconds += Run.CpuSeconds;
  OS << formatv("{0,-9} {1,6} {2,7} {3,8:f2} {4,8}\n", Name, Stage.Runs.size(),
                Stage.Cached, Seconds, Stage.PeakBytes >> 20);
  return Seconds;
}

static void printSlowest(StringRef Activity, std::vector<StageStats::Run> Runs,
                         raw_ostream &OS) {
  llvm::sort(Runs,
             [](auto &A, auto &B) { return A.CpuSeconds > B.CpuSeconds; });
  for (const StageStats::Run &Run : ArrayRef(Runs).take_front(5))
    OS << formatv("{0,7:f2} s {1} {2}\n", Run.CpuSeconds, Activity,
                  printable(Run.File));
}

void Stats::print(raw_ostream &OS) const {
  Usage Own = ownUsage();
  OS << "stage        run  cached    CPU s  peak MB\n";
  double Total = Own.CpuSeconds;
  Total += printStage("parsing", Parsing, OS);
  Total += printStage("analysis", Analysis, OS);
  OS << formatv("{0,-24} {1,8:f2} {2,8}\n", "scanner", Own.CpuSeconds,
                Own.PeakBytes >> 20);
  std::chrono::duration<double> Wall = std::chrono::steady_clock::now() - Start;
  OS << formatv("{0,-24} {1,8:f2} in {2:f2} s\n", "total", Total, Wall.count());
  printSlowest("parsing", Parsing.Runs, OS);
  printSlowest("analysing", Analysis.Runs, OS);
}

} // namespace cuptr::scan
