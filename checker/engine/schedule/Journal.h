// Keeps the results of runs from one analysis of a program to the next. A run
// is not made again while all that it consulted is as it was.
#pragma once

#include "checker/engine/base/Memo.h"
#include "checker/engine/exec/Run.h"
#include "checker/engine/schedule/Fingerprints.h"

namespace cuptr::engine {

class Journal {
public:
  Journal(const Survey &Known, Memo &Records)
      : Prints(Known), Records(Records) {}

  /// If the run is on record, what it yielded. Rules then has what it found.
  std::optional<RunResult> recall(const Entity &Entry, const RunOptions &How,
                                  Observer &Rules);
  void record(const Entity &Entry, const RunOptions &How,
              const RunResult &Outcome, const Observer &Rules);

private:
  uint64_t keyOf(const Entity &Entry, const RunOptions &How) const;
  /// Nothing if one of them is gone.
  std::optional<uint64_t> factsOf(llvm::ArrayRef<uint64_t> Names);

  Fingerprints Prints;
  Memo &Records;
};

} // namespace cuptr::engine
