// All that a user can ask of a scan.
#pragma once

#include "checker/frontend/parse/ParseOptions.h"
#include "checker/report/filters/Filters.h"
#include "checker/report/formats/Formats.h"
#include "checker/scan/project/Plan.h"
#include "checker/scan/shard/Shard.h"
#include "checker/scan/workers/Workers.h"

namespace cuptr::scan {

struct ScanOptions {
  /// For `merge`, the paths are shards.
  Request Input;
  Overrides Settings;
  WorkerLimits Limits;
  frontend::Shortcuts Shortcuts;
  std::string CudaPath;
  /// Empty if the cache is off.
  std::string CacheDir;
  uint64_t CacheBytes = 0;
  std::optional<ShardId> Shard;
  report::Format Form = report::Format::Text;
  std::string Output;
  report::FilterOptions Filter;
  bool Fix = false, Strict = false;
  bool Coverage = false, Stats = false, Verbose = false;
  /// Each of these takes the place of the report.
  bool DumpConfig = false, ListFiles = false, DumpIr = false;
};

enum ExitStatus { Clean = 0, HasFindings = 1, Trouble = 2 };

} // namespace cuptr::scan
