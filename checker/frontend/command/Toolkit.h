// Finds the CUDA toolkit's headers. Nothing is ever run.
#pragma once

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cuptr::frontend {

/// The root of the toolkit to parse with, or an empty string for the built-in
/// declarations. CudaPathOption is the value of `--cuda-path`: a root, `none`,
/// or empty to search the environment and the usual places.
llvm::Expected<std::string> findToolkit(llvm::StringRef CudaPathOption);

/// The folder under Root that holds `cuda_runtime.h`, or an empty string.
std::string toolkitIncludeDir(llvm::StringRef Root);

/// If Root is one of NVIDIA's wheels, the include folders of those beside it.
std::vector<std::string> otherWheelIncludeDirs(llvm::StringRef Root);

/// The toolkit's `CUDART_VERSION`, such as 12080, or 0 if it cannot be read.
unsigned toolkitVersion(llvm::StringRef Root);

/// The version that a parse with CudaPath, a result of findToolkit, follows.
unsigned cudaVersion(llvm::StringRef CudaPath);

/// The toolkit to read Job with: the one that its command names, if it may and
/// that one is installed, or else CudaPath. Tried gets the files that decide.
std::string toolkitOfJob(const CompileJob &Job, const CompileFlags &Flags,
                         llvm::StringRef CudaPath,
                         std::vector<std::string> *Tried = nullptr);

} // namespace cuptr::frontend
