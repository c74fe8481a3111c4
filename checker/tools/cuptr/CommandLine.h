// What the user asked for.
#pragma once

#include "checker/frontend/parse/ParseOptions.h"
#include "checker/report/filters/Filters.h"
#include "checker/report/formats/Formats.h"
#include "checker/scan/project/Plan.h"
#include "checker/scan/shard/Shard.h"
#include "checker/scan/workers/Workers.h"

#include "llvm/ADT/ArrayRef.h"

namespace cuptr::tools {

enum class Command { Check, Confirm, Merge, CompileDb, Explain };
using report::Format;

struct ConfirmOptions {
  std::string Build, Run, Bundle;
  unsigned BuildSeconds = 0, RunSeconds = 0;
  bool Sanitizer = false;
};

struct Invocation {
  Command Which = Command::Check;
  /// For `merge`, the paths are shards.
  scan::Request Input;
  scan::Overrides Settings;
  scan::WorkerLimits Limits;
  frontend::Shortcuts Shortcuts;
  std::string CudaPath;
  /// Empty if the cache is off.
  std::string CacheDir;
  uint64_t CacheBytes = 0;
  std::optional<scan::ShardId> Shard;
  Format Form = Format::Text;
  std::string Output;
  report::FilterOptions Filter;
  bool Fix = false;
  bool Strict = false, Stats = false, DumpIr = false, Coverage = false;
  ConfirmOptions Confirming;
  std::string Rule;
};

/// Answers `--help` and `--version` itself, and then exits.
llvm::Expected<Invocation> parseCommandLine(llvm::ArrayRef<const char *> Args);

} // namespace cuptr::tools
