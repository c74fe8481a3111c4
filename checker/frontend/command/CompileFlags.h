// Reads the command lines of nvcc, Clang and GCC.
#pragma once

#include "checker/finding/Problem.h"
#include "checker/frontend/command/CompileJob.h"
#include "checker/frontend/command/CompilerKind.h"

#include <map>
#include <string>
#include <vector>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cuptr::frontend {

enum class Language : unsigned char { C, Cxx, Cuda };

/// Each name with the list of numbers that it stands for. An empty list
/// undefines it.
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
  /// Whether nvcc compiles the file, or is taken to.
  bool IsForNvcc = false;
  std::string HostCompiler; ///< Empty if it is not named.
  std::string NamedToolkit; ///< The value of Clang's `--cuda-path`.
  std::vector<std::string> Architectures; ///< As they are written: `sm_90a`.
  std::vector<std::string> Macros;        ///< `-D` and `-U`, in order.
  /// The macros by which nvcc and the host compiler announce their options.
  NumericMacros NvccMacros, HostMacros;
  std::vector<IncludeDir> IncludeDirs;
  /// Those of them that hold a library of kernels, and came with `-isystem`.
  std::vector<std::string> KernelLibraries;
  /// Whether ClangOptions has the folders of PyTorch, pybind11 or Python.
  bool UsesPython = false;
  std::vector<std::string> ForcedIncludes;
  std::vector<std::string> ClangOptions;

  std::vector<std::string> OptionFiles; ///< Those read, or found missing.
  /// For each that was read, the digest of its bytes.
  std::map<std::string, std::string> OptionFileDigests;
  std::vector<std::string> Remarks;
  /// Why some of the build's flags may be missing here.
  std::vector<Problem> Gaps;
};

/// Option files are read from Files.
CompileFlags translateFlags(const CompileJob &Job,
                            llvm::vfs::FileSystem &Files);

} // namespace cuptr::frontend
