// Lets clangd read what nvcc accepts, as far as one parse can.
#pragma once

#include "clang/Basic/Diagnostic.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cuptr::tools {

/// With `<< <` read as `<<<`. Every position stays what it was.
std::unique_ptr<llvm::MemoryBuffer>
withJoinedLaunches(std::unique_ptr<llvm::MemoryBuffer> Source);
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withJoinedLaunches(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// Keeps from Engine's consumer the errors that nvcc does not give.
void acceptNvccCode(clang::DiagnosticsEngine &Engine);

} // namespace cuptr::tools
