// What a build file states plainly. It is read, and never run.
#pragma once

#include "checker/frontend/command/CompileJob.h"
#include "checker/support/Paths.h"
#include <set>

namespace cuptr::scan {

struct StatedFlag {
  std::string Text; ///< As nvcc takes it, with absolute paths.
  std::string File;
  unsigned Line = 0;
  /// The sources that it is for. `Other` means all.
  FileKind For = FileKind::Other;
};

/// Files that are compiled alike.
struct BuildTarget {
  /// Absolute paths, or patterns of them.
  std::vector<std::string> Sources;
  /// If it is set, the flags also serve the files below it that no target
  /// names.
  std::string Folder;
  std::vector<StatedFlag> Flags;
};

struct Recipe {
  std::vector<BuildTarget> Targets;
  std::vector<frontend::ConfiguredHeader> Headers;
  /// Those that were read, and those that another setting would have read.
  std::vector<std::string> Files;
  /// The macros that it may define or not, for all that can be told.
  std::set<std::string> Undecided;
  bool BuildsCuda = false;
};

/// Each reads the file at Path, and those under Root that it includes.
Recipe readCMake(llvm::StringRef Path, llvm::StringRef Root,
                 unsigned CudaVersion);
Recipe readMakefile(llvm::StringRef Path, llvm::StringRef Root);
Recipe readSetupScript(llvm::StringRef Path);
Recipe readVisualStudioProject(llvm::StringRef Path, llvm::StringRef Root);
Recipe readAutoconf(llvm::StringRef Path);

/// Whether an option of this name, such as `USE_CUDA`, says if CUDA code is
/// built at all. It is taken to be on, as that code is what gets checked.
bool isCudaSwitch(llvm::StringRef Name);

} // namespace cuptr::scan
