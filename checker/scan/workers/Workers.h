// Runs work that may crash or hang in processes of its own.
#pragma once

#include "checker/finding/Problem.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <functional>
#include <optional>
#include <string>

namespace cuptr::scan {

struct WorkerLimits {
  unsigned Jobs = 1;
  /// Of processor time, so that a busy machine fails no file. A worker that
  /// does not run at all for four times as long is stopped too. 0 is no limit.
  unsigned Seconds = 0;
  /// Of resident memory. 0 is no limit.
  unsigned Megabytes = 0;
};

struct Usage {
  double CpuSeconds = 0;
  uint64_t PeakBytes = 0;
};

/// Of the calling process, without its workers.
Usage ownUsage();

struct WorkerResult {
  std::string Output;
  /// If set, Output is meaningless. The cause has no subject: "crashed".
  std::optional<Problem> Failure;
  Usage Used;

  /// Why there is no usable output, as a sentence about Subject.
  Problem problemOf(llvm::StringRef Subject) const;
};

struct Task {
  llvm::StringRef File;
  /// Runs in a forked process, on a deep stack.
  std::function<std::string()> Work;
  /// Runs in the calling process.
  std::function<void(const WorkerResult &)> Done;
  /// Multiplies the time limit.
  unsigned Weight = 1;
  /// How many of the jobs at a time it counts for.
  unsigned Threads = 1;
};

/// For a worker that has done work which all workers share: the time that it
/// has used so far does not count towards its limit.
void restartTimeLimit();

/// Told which task has been running the longest, and how many are done.
using ProgressCallback =
    llvm::function_ref<void(const Task &Oldest, size_t Done)>;

/// Starts Tasks in order and returns when all are done. No worker outlives the
/// calling process, which must have a single thread.
void runInWorkers(llvm::ArrayRef<Task> Tasks, const WorkerLimits &Limits,
                  ProgressCallback OnProgress = nullptr);

} // namespace cuptr::scan
