// Tells whether the files that a parse looked at are still what they were.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"
#include <string>

namespace cuptr::scan {

/// Reads each file once, however many units depend on it.
class FileStates {
public:
  /// The cache may lie in the scanned tree, and counts as never changing.
  explicit FileStates(llvm::StringRef CacheFolder = "")
      : CacheFolder(CacheFolder) {}

  /// The digest() of a file's bytes. For another kind of path, a text that
  /// covers a folder's names, or says that the path is missing.
  llvm::StringRef stateOf(llvm::StringRef Path);
  /// Covers the state of each of Paths.
  std::string digestOf(llvm::ArrayRef<llvm::StringRef> Paths);

  /// Whether Path was written or moved since this object was made. Unlike its
  /// time of modification, no tool can set this back.
  bool changedDuringScan(llvm::StringRef Path) const;

private:
  bool isInCache(llvm::StringRef Path) const;

  std::string CacheFolder;
  llvm::StringMap<std::string> States;
  llvm::sys::TimePoint<> ScanStart = std::chrono::system_clock::now();
};

} // namespace cuptr::scan
