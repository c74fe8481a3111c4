// Chooses the project's files for a bundle that runs the user's commands. A
// bundle leaves the machine, so it takes no file merely for being there.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>

namespace cuptr::validation {

/// The files and links under Root that git tracks or would add. Outside a
/// repository, only sources, build files, and what those build files or the
/// Commands, which run in WorkingFolder, name. A hidden file is taken only if
/// git tracks it.
llvm::Expected<std::set<std::string>> filesToPack(llvm::StringRef Root,
                                                  llvm::StringRef WorkingFolder,
                                                  llvm::StringRef Commands);

} // namespace cuptr::validation
