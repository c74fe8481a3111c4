// What the stages of one scan share.
#pragma once

#include "checker/scan/Cache.h"
#include "checker/scan/Spill.h"
#include "checker/scan/Stats.h"
#include "checker/scan/Workers.h"

#include "llvm/ADT/StringSet.h"

namespace cuptr::scan {

struct Session {
  WorkerLimits Limits;
  frontend::Shortcuts Shortcuts;
  Cache Saved;
  Spill Modules;
  Stats Statistics;
  /// Every path that a parse has read or looked for.
  llvm::StringSet<> Dependencies;
};

} // namespace cuptr::scan
