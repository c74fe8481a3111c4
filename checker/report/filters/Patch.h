// What `git diff` says of one repository.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuptr::report {

/// Lines count from 1, and end in '\n'. An empty range lies just before First.
struct LineRange {
  unsigned First = 0, Count = 0;

  unsigned end() const { return First + Count; }
};

struct Hunk {
  LineRange Old, New;
  /// The text of the old lines.
  std::string Removed;
};

struct FilePatch {
  /// Absolute. Empty on the side that lacks the file.
  std::string OldPath, Path;
  std::vector<Hunk> Hunks;
  /// Git's lines are not the text's, as in UTF-16.
  bool IsBinary = false;
};

using Patch = std::vector<FilePatch>;

/// Compares two revisions, or one and the working tree at Root. Leaves out
/// submodules and untracked files.
llvm::Expected<Patch> diff(llvm::StringRef Root,
                           llvm::ArrayRef<llvm::StringRef> Revisions);

/// Gives Earlier's new paths and lines as they are after Later.
void carryForward(Patch &Earlier, const Patch &Later);

} // namespace cuptr::report
