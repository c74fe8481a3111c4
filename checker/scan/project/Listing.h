// Lists the source files in folders, and accounts for those that it leaves out.
#pragma once

#include "checker/report/Skipped.h"

#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cuptr::scan {

struct Listing {
  /// Sources and headers, sorted.
  std::vector<std::string> Files;
  /// Files of other kinds, outside hidden and build folders.
  std::vector<std::string> Others;
  /// Folders that could not be read.
  std::vector<std::string> Unreadable;
  std::vector<report::SkippedFile> Skipped;
  std::vector<std::string> Remarks;
};

/// Walks Folders. In hidden and build folders, git tells sources from products.
Listing listFiles(llvm::ArrayRef<std::string> Folders);

} // namespace cuptr::scan
