// What the stages of one scan share.
#pragma once

#include "checker/frontend/parse/ParseOptions.h"
#include "checker/scan/cache/Cache.h"
#include "checker/scan/cache/Spill.h"
#include "checker/scan/workers/Stats.h"
#include "checker/scan/workers/Workers.h"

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
