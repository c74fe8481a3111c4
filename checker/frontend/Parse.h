// Parses one translation unit into pointer IR. Includes nothing of Clang.
#pragma once

#include "checker/frontend/CompileJob.h"
#include "checker/ir/Module.h"

#include <functional>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace cuptr::frontend {

/// Ways to save time, none of which changes a finding.
struct Shortcuts {
  bool PrecompiledHeaders = true;
  /// Skips the library code that the analysis never reads.
  bool Pruning = true;
  /// Parses once if the sides differ in nothing but device code.
  bool SinglePass = true;
};

struct ParseOptions {
  /// The toolkit's root. Empty selects the built-in declarations.
  std::string CudaPath;
  /// Where precompiled headers are kept. Empty turns them off.
  std::string CacheDir;
  Shortcuts Use;
  /// Is shown the syntax tree of each pass, if it is set.
  std::function<void(clang::ASTContext &)> Inspect;
};

/// Why some code was not read. Equal causes are counted together.
struct Problem {
  std::string Cause;  ///< "header 'mpi.h' not found"
  std::string Remedy; ///< "add its folder with -I", or empty.
};

enum class FileStatus : unsigned char { Full, Partial, Failed };

struct ParseResult {
  ir::Module Module;
  FileStatus Status = FileStatus::Full;
  std::vector<Problem> Problems;
  /// Worth saying once in a scan, such as an unknown flag.
  std::vector<std::string> Remarks;
  /// Flags of nvcc that were not given, and with which the file reads better.
  std::vector<std::string> AssumedFlags;
  /// Every file that was read, every path that was tried and found missing, and
  /// every folder whose listing mattered.
  std::vector<std::string> Dependencies;
};

/// Runs in the calling process, and may crash or hang on hostile input.
ParseResult parse(const CompileJob &Job, const ParseOptions &Options);

} // namespace cuptr::frontend
