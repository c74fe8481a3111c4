// What the stages of one scan share.
#pragma once

#include "checker/scan/Cache.h"
#include "checker/scan/Spill.h"
#include "checker/scan/Stats.h"
#include "checker/scan/Workers.h"

namespace cuptr::scan {

struct Session {
  WorkerLimits Limits;
  frontend::Shortcuts Shortcuts;
  Cache Saved;
  Spill Modules;
  Stats Statistics;
};

} // namespace cuptr::scan
