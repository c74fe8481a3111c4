// Gives a file that no database describes the flags that its tree states.
#pragma once

#include "checker/scan/recipes/Recipe.h"

#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <set>

namespace cuptr::scan {

/// Whether Path describes a build, as `Makefile` and `setup.py` do.
bool isProjectFile(llvm::StringRef Path);

class TreeBuild {
public:
  TreeBuild(llvm::StringRef Root, llvm::StringRef CudaPath,
            llvm::ArrayRef<std::string> PythonDirs)
      : Root(Root), CudaPath(CudaPath), PythonDirs(PythonDirs) {}

  /// Completes Job, and returns where its flags are stated.
  std::vector<StatedFlag> describe(frontend::CompileJob &Job);

  const std::set<std::string> &remarks() const { return Remarks; }

private:
  /// Those of the build files in Dir and above it, the nearest first.
  const std::vector<const Recipe *> &recipesFor(llvm::StringRef Dir);
  /// A header that the tree includes under Macro and that is not to be had, or
  /// nothing.
  std::string missingHeaderOf(llvm::StringRef Macro,
                              llvm::ArrayRef<StatedFlag> Flags);
  void findOptionalHeaders();

  llvm::StringRef Root, CudaPath;
  llvm::ArrayRef<std::string> PythonDirs;
  std::map<std::string, Recipe> ByFile;
  std::map<std::string, std::vector<const Recipe *>, std::less<>> ByFolder;
  /// By the macro that they are included under.
  std::optional<std::map<std::string, std::set<std::string>, std::less<>>>
      MissingHeaders;
  std::set<std::string> Remarks;
};

} // namespace cuptr::scan
