// Commands with which stock clang-tidy and clangd can read an nvcc project.
#pragma once

#include "checker/frontend/command/CompileJob.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuptr::frontend {

/// Writes the headers that stockCommand refers to under OutputDir.
llvm::Error writeStockHeaders(llvm::StringRef OutputDir);

/// Job as a Clang command line, from the compiler's name to the file's, to be
/// run in Job.Directory. ScansToolkit is a result of findToolkit, and OutputDir
/// is absolute. Flags that were not understood are described in Remarks.
std::vector<std::string> stockCommand(const CompileJob &Job,
                                      llvm::StringRef ScansToolkit,
                                      llvm::StringRef OutputDir,
                                      std::vector<std::string> &Remarks);

} // namespace cuptr::frontend
