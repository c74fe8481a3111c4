// The flags after `--`, which are typed in one folder and used in another.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuptr::scan {

/// Flags with the relative paths of headers, include folders and option files
/// made to start at Folder, where they would start at each unit's own.
std::vector<std::string> anchorPaths(llvm::ArrayRef<std::string> Flags,
                                     llvm::StringRef Folder);

bool namesOptionsFile(llvm::StringRef Flag);

} // namespace cuptr::scan
