// Shows how far a stage has come, on a terminal and nowhere else.
#pragma once

#include "checker/scan/workers/Workers.h"

namespace cuptr::scan {

/// runInWorkers, with a line on standard error that is cleared at the end.
void runWithProgress(llvm::StringRef Activity, llvm::ArrayRef<Task> Tasks,
                     const WorkerLimits &Limits);

} // namespace cuptr::scan
