// Tells whether CUDA code went unread for want of a macro that the build may
// define. Such a macro is *open*: no flag and no `#define` or `#undef` settles
// it.
#pragma once

#include "checker/frontend/command/CompileFlags.h"
#include "checker/frontend/parse/Conditionals.h"

#include "llvm/ADT/DenseSet.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuptr::frontend {

class HeaderFinder;
class SourceFileSystem;

struct SkippedCuda {
  /// The files with a conditional on an open macro.
  llvm::DenseSet<clang::FileID> OpenFiles;
  /// Whether one of those skips CUDA code, and has none to read in its place.
  bool Exists = false;
  /// Whether that code has a kernel or a launch.
  bool HasKernel = false;
  /// The headers that settle a macro so that a kernel or a launch is skipped,
  /// with none to read in its place.
  llvm::DenseSet<clang::FileID> Deciders;
  /// If what is skipped is the bulk of the CUDA code of the unit or of its main
  /// file, or all of a header's kernels: the macro that keeps out the most.
  std::string BulkBehind;
  /// The open macro that keeps out a declaration of the name that was asked
  /// for.
  std::string NameBehind;
};

/// To be called at the end of the translation unit. UnknownName is one that an
/// error is about, or empty.
SkippedCuda findSkippedCuda(const CompileJob &Job, llvm::StringRef UnknownName,
                            const ConditionalLog &Log, clang::Preprocessor &PP,
                            const CompileFlags &Flags, SourceFileSystem &Files,
                            HeaderFinder &Finder);

/// Counts as an open macro, since a build may have more include folders.
inline constexpr llvm::StringLiteral HeaderQuery = "__has_include";

/// Whether defining Macro means to compile as CUDA.
bool meansCudaLanguage(llvm::StringRef Macro);

} // namespace cuptr::frontend
