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
  bool IsVerbose = false;
  Cache Saved;
  Spill Modules;
  Stats Statistics;
  /// Every path that a parse has read or looked for.
  llvm::StringSet<> Dependencies;
  /// The digest() of each of the project's files as it was parsed, by real
  /// path. It is empty if two parses saw different bytes.
  llvm::StringMap<std::string> Digests;
};

} // namespace cuptr::scan
