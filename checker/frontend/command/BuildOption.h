// Looks in a tree's build files for the ways in which they define a macro.
#pragma once

#include "checker/frontend/command/CompileJob.h"

#include "llvm/ADT/StringRef.h"

namespace cuptr::frontend {

struct BuildOption {
  /// Whether any build file has the macro's name in it.
  bool IsMentioned = false;
  /// Flags that turn it on, the fewest first.
  std::vector<std::vector<std::string>> Ways;
};

BuildOption findBuildOption(llvm::StringRef Macro, const CompileJob &Job);

} // namespace cuptr::frontend
