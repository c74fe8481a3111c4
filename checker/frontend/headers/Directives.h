// What can be told of a translation unit from its text, before any parse.
#pragma once

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/StringSet.h"

namespace cuptr::frontend {

class HeaderFinder;
class SourceFileSystem;

/// What a file and the project headers below it say, in any conditional branch.
struct Directives {
  llvm::StringSet<> LibraryHeaders;
  llvm::StringSet<> Macros; ///< Defined or undefined.
  /// Whether the text has a name whose meaning depends on the side.
  bool MentionsSide = false;
  /// Whether it includes PyTorch, pybind11 or Python.
  bool UsesPython = false;
  std::vector<std::string> FilesWithKernels;
};

Directives scanDirectives(llvm::StringRef File, const CompileFlags &Flags,
                          SourceFileSystem &Files, HeaderFinder &Finder);

} // namespace cuptr::frontend
