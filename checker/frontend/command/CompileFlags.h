// Reads the command lines of nvcc, Clang and GCC.
#pragma once

#include "checker/frontend/command/CompileJob.h"

#include <map>
#include <string>
#include <vector>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cuptr::frontend {

enum class Language : unsigned char { C, Cxx, Cuda };

/// Each name with the list of numbers that it stands for.
using NumericMacros = std::map<std::string, std::vector<unsigned>>;

struct IncludeDir {
  /// In the order of search.
  enum Group : unsigned char { Quoted, Angled, System, After };
  Group Kind;
  std::string Path; ///< Absolute.
};

/// All that a command line says about the meaning of the source. No flag gets
/// through as it stands unless it is known to run, load and write nothing.
struct CompileFlags {
  Language Lang = Language::Cuda;
  std::string Standard = "gnu++17";
  /// Whether the command has `-x`, and a `-std` for C++ that applies.
  bool StatesLanguage = false, StatesStandard = false;
  unsigned Arch = 80; ///< The highest compute capability that is compiled for.
  std::vector<std::string> Macros; ///< `-D` and `-U`, in order.
  /// The macros by which nvcc announces its options.
  NumericMacros NvccMacros;
  std::vector<IncludeDir> IncludeDirs;
  std::vector<std::string> ForcedIncludes;
  std::vector<std::string> ClangOptions;

  std::vector<std::string> OptionFiles; ///< Those read, or found missing.
  /// For each that was read, the digest of its bytes.
  std::map<std::string, std::string> OptionFileDigests;
  std::vector<std::string> Remarks;
};

/// Option files are read from Files.
CompileFlags translateFlags(const CompileJob &Job,
                            llvm::vfs::FileSystem &Files);

} // namespace cuptr::frontend
