// What a program's name says about the way it reads its arguments.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cuptr::frontend {

enum class CompilerKind : unsigned char {
  Unknown, ///< Not known to be a compiler.
  Nvcc,
  /// Kokkos's `nvcc_wrapper` and its kin, which make C++ files CUDA.
  NvccWrapper,
  Clang,
  Gcc, ///< Or another compiler that takes GCC's options.
};

CompilerKind compilerKind(llvm::StringRef Program);

inline bool runsNvcc(CompilerKind Kind) {
  return Kind == CompilerKind::Nvcc || Kind == CompilerKind::NvccWrapper;
}

/// Without its folder and `.exe`, in lower case.
std::string programName(llvm::StringRef Program);

} // namespace cuptr::frontend
