// Keeps results between scans. Nothing here can fail: what cannot be written is
// dropped, and what is damaged is absent.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cuptr::scan {

class Cache {
public:
  /// A cache that is turned off.
  Cache() = default;
  /// Uses a subfolder of Folder, and never touches anything else there.
  explicit Cache(llvm::StringRef Folder);

  /// False also if the folder cannot be made.
  bool isOn() const { return !Root.empty(); }

  llvm::StringRef folder() const { return Root; }

  /// A key is a digest of everything that the value depends on.
  std::optional<std::string> get(llvm::StringRef Key) const;
  /// Atomic: another scan sees the whole value or none.
  bool put(llvm::StringRef Key, llvm::StringRef Value) const;

  /// Where the parser may keep precompiled headers. Empty if the cache is off.
  std::string headerFolder() const;

  /// Removes what has gone unused the longest, until MaxBytes suffice.
  void trim(uint64_t MaxBytes) const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Root;
};

} // namespace cuptr::scan
