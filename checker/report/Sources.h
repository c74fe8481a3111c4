// The source files that findings point into.
#pragma once

#include "checker/finding/Finding.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <functional>
#include <string>

namespace cuptr::report {

class Sources {
public:
  /// Gives a file's text as it was parsed, or nothing if it cannot be read.
  using Reader = std::function<std::string(llvm::StringRef Path)>;

  Sources(Reader Read, std::string WorkingDir)
      : Read(std::move(Read)), WorkingDir(std::move(WorkingDir)) {}

  /// Valid for as long as this object.
  llvm::StringRef text(llvm::StringRef Path);
  llvm::StringRef text(const Location &Where);
  /// The line on which Where starts, without its ending.
  llvm::StringRef line(const Location &Where);

  llvm::StringRef workingDir() const { return WorkingDir; }
  /// Path as it is shown: relative if it is under the working directory.
  llvm::StringRef displayName(llvm::StringRef Path) const;

private:
  Reader Read;
  std::string WorkingDir;
  llvm::StringMap<std::string> Texts;
};

/// What follows Folder in Path, or all of Path if it lies elsewhere.
llvm::StringRef relativeTo(llvm::StringRef Path, llvm::StringRef Folder);

/// Climbs out of Root where it has to, so that the checkout's own place never
/// shows in the result.
std::string pathFromRoot(llvm::StringRef Path, llvm::StringRef Root);

} // namespace cuptr::report
