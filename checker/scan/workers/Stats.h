// Where a scan's time and memory went.
#pragma once

#include "checker/scan/workers/Workers.h"

#include "llvm/Support/raw_ostream.h"
#include <chrono>
#include <string>
#include <vector>

namespace cuptr::scan {

/// Parsing or analysis.
struct StageStats {
  struct Timing {
    std::string File;
    double CpuSeconds;
  };
  std::vector<Timing> Timings;
  size_t Cached = 0;
  uint64_t PeakBytes = 0;

  void record(llvm::StringRef File, const WorkerResult &Result);
};

struct Stats {
  StageStats Parsing, Checking;
  /// The entry points of the programs that were analysed.
  size_t Runs = 0, Recalled = 0;
  /// The bodies of their functions, for summaries.
  size_t Summarized = 0, RecalledSummaries = 0;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();

  bool didWork() const {
    return !Parsing.Timings.empty() || !Checking.Timings.empty();
  }
  void print(llvm::raw_ostream &OS) const;
};

} // namespace cuptr::scan
