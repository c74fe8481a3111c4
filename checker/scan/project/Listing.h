// Lists the source files in folders.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cuptr::scan {

struct Listing {
  /// Sources and headers, sorted.
  std::vector<std::string> Files;
  /// Folders that could not be read.
  std::vector<std::string> Unreadable;
  std::vector<std::string> Remarks;
};

/// Walks Folders, leaving out hidden ones, build folders and links to folders.
Listing listFiles(llvm::ArrayRef<std::string> Folders);

} // namespace cuptr::scan
