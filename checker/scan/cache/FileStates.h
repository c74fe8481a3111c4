// Tells whether the files that a parse looked at are still what they were.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"
#include <string>

namespace cuptr::scan {

/// Reads each file once in a scan, however many units depend on it.
class FileStates {
public:
  /// The cache may lie in the scanned tree, and counts as never changing.
  explicit FileStates(llvm::StringRef CacheFolder = "")
      : CacheFolder(CacheFolder) {}

  /// Covers each file's content, each folder's names, and which paths are
  /// missing.
  std::string digestOf(llvm::ArrayRef<llvm::StringRef> Paths);

  /// Whether one of Paths was written during the scan. The parser may then have
  /// seen other text than digestOf did.
  bool changedDuringScan(llvm::ArrayRef<llvm::StringRef> Paths) const;

private:
  bool isInCache(llvm::StringRef Path) const;

  std::string CacheFolder;
  llvm::StringMap<std::string> States;
  llvm::sys::TimePoint<> ScanStart = std::chrono::system_clock::now();
};

} // namespace cuptr::scan
