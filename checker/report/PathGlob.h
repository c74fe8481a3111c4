// The patterns of --exclude and --allow-partial.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuptr::report {

/// Matches a file if it matches the file's path from Base, or a folder on that
/// path. A pattern with no slash matches a name at any depth.
struct PathGlob {
  std::string Pattern;
  /// Absolute.
  std::string Base;

  bool matches(llvm::StringRef Path) const;

  auto operator<=>(const PathGlob &) const = default;
};

using PathGlobs = std::vector<PathGlob>;

/// Fails if one of Patterns is empty or malformed.
llvm::Expected<PathGlobs> makeGlobs(llvm::ArrayRef<std::string> Patterns,
                                    llvm::StringRef Base);

bool anyMatches(llvm::ArrayRef<PathGlob> Globs, llvm::StringRef Path);

/// A pattern for just the file or folder at Path.
std::string patternFor(llvm::StringRef Path, llvm::StringRef Base);

} // namespace cuptr::report
