// The files that a scan came across and did not check.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuptr::report {

enum class SkipCause : uint8_t {
  Excluded,
  BuildFolder,
  Hidden,
  Link,
  Submodule,
  InactiveHeader,
  Unrelated,
  Library
};

struct SkippedFile {
  /// It may be a folder.
  std::string Path;
  SkipCause Cause = SkipCause::Excluded;

  /// "in a build folder"
  llvm::StringRef reason() const;

  auto operator<=>(const SkippedFile &) const = default;
};

/// "2 files excluded, 1 file in a build folder", or nothing.
std::string countByCause(llvm::ArrayRef<SkippedFile> Files);

} // namespace cuptr::report
