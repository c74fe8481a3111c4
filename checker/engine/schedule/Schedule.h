// Chooses the entry points of a program, and runs each.
#pragma once

#include "checker/engine/events/Observer.h"

namespace cuptr::engine {

using ObserverFactory = llvm::function_ref<std::unique_ptr<Observer>()>;

struct ScheduleOptions {
  unsigned Threads = 1;
  /// Even accesses that are plainly safe become events.
  bool EveryAccess = false;
  /// "FILE:LINE", where the state is to be logged.
  llvm::StringRef DumpStateAt;
  /// Keeps the runs, if it is set. The modules then need their digests.
  Memo *Records = nullptr;
};

struct ScheduleResult {
  /// For each unit, why a budget cut its analysis short, or an empty string.
  std::vector<std::string> Incomplete;
  /// How many entry points were run, and how many came from the journal.
  unsigned Runs = 0, Recalled = 0;
};

/// Starts from `main`, and then from every function that still has code which
/// no run has reached. Each run has an observer of its own. The result, and the
/// order in which observers are committed, are the same for any number of
/// threads.
ScheduleResult analyze(const Survey &Known, ObserverFactory Observe,
                       const ScheduleOptions &Options);

} // namespace cuptr::engine
