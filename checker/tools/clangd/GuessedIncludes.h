// Include folders for a file that no database lists.
#pragma once

#include "checker/frontend/command/CompileJob.h"

#include "llvm/ADT/StringRef.h"

namespace cuptr::tools {

/// Clang flags that lead to the headers which `cuptr check` would guess. The
/// tree is searched again only once the file has been saved.
std::vector<std::string> guessIncludeFlags(const frontend::CompileJob &Job,
                                           llvm::StringRef CudaPath);

} // namespace cuptr::tools
