// A translation unit as its project describes it.
#pragma once

#include <string>
#include <vector>

namespace cuptr::frontend {

struct CompileJob {
  std::string File;      ///< Absolute.
  std::string Directory; ///< Relative paths in Flags start here.
  /// The compiler that a database names, or empty. It tells how to read Flags
  /// and is never run.
  std::string Compiler;
  /// From the database: nvcc's, Clang's or GCC's flags, not yet translated.
  std::vector<std::string> Flags;
  /// From the command line, after `--`: nvcc's and Clang's flags may be mixed.
  std::vector<std::string> ExtraFlags;
  /// Folders in which to look for a header that the flags do not lead to.
  std::vector<std::string> SearchRoots;
};

} // namespace cuptr::frontend
