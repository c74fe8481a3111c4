// The macros by which a build's compilers tell a project of themselves, their
// options and their pass.
#pragma once

#include "checker/frontend/command/CompileFlags.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cuptr::frontend {

enum class Pass : unsigned char { Host, Device };

/// Those that nvcc's options define on both sides.
NumericMacros nvccOptionMacros(const CompileFlags &Flags,
                               llvm::StringRef CudaPath);

/// All in which the build's compilers differ from the Clang that reads the
/// file. LibraryDirs, where the standard headers are, tell the installed GCC.
NumericMacros compilerMacros(const CompileFlags &Flags,
                             llvm::StringRef CudaPath,
                             llvm::ArrayRef<std::string> LibraryDirs,
                             Pass Side);

/// Whether the macro Name means one thing to the host and another to the
/// device.
bool dependsOnSide(llvm::StringRef Name);

/// Whether Text spells such a name, in code or elsewhere.
bool mentionsSide(llvm::StringRef Text);

} // namespace cuptr::frontend
