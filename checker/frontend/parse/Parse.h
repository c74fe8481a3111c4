// Parses one translation unit into pointer IR. Includes nothing of Clang.
#pragma once

#include "checker/finding/Problem.h"
#include "checker/frontend/command/CompileJob.h"
#include "checker/frontend/parse/ParseOptions.h"
#include "checker/ir/Module.h"

#include <map>
#include <string>
#include <vector>

namespace cuptr::frontend {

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
  /// For each of the project's files that was read, the digest() of the very
  /// bytes that came from the disk. Paths are spelled as in Dependencies.
  std::map<std::string, std::string> Digests;
  /// The files other than system headers that the preprocessor entered, as
  /// absolute paths. The main file is among them.
  std::vector<std::string> IncludedFiles;
};

/// A test of whether a parse finds a header with no flags of its own.
std::function<bool(llvm::StringRef Name)>
installedHeaders(llvm::StringRef CudaPath, std::vector<std::string> MoreDirs);

/// Runs in the calling process, and may crash or hang on hostile input.
ParseResult parse(const CompileJob &Job, const ParseOptions &Options);

} // namespace cuptr::frontend
