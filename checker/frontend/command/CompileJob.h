// A translation unit as its project describes it.
#pragma once

#include <string>
#include <vector>

namespace cuptr::frontend {

/// A header that the build would make from a template.
struct ConfiguredHeader {
  std::string Output; ///< Only the end of this path counts.
  std::string Template;
  /// `NAME=value` for the template's variables that are known.
  std::vector<std::string> Settings;
  /// Stands for the text of Template, if that is a build file.
  std::string Text;
};

struct OptionalLibrary {
  std::string Macro, Header;
};

struct CompileJob {
  std::string File;      ///< Absolute.
  std::string Directory; ///< Relative paths in Flags start here.
  /// The compiler that a database names, or empty. It tells how to read Flags
  /// and is never run.
  std::string Compiler;
  /// From the database or the build files: nvcc's, Clang's or GCC's flags, not
  /// yet translated.
  std::vector<std::string> Flags;
  /// From the command line, after `--`: nvcc's and Clang's flags may be mixed.
  std::vector<std::string> ExtraFlags;
  /// Folders in which to look for a header that the flags do not lead to.
  std::vector<std::string> SearchRoots;
  /// The file that the database has this command for. It is not File if the
  /// command is borrowed, and empty if there is none.
  std::string ListedFile;
  /// `NAME=value` for each variable that the command sets for the compiler.
  std::vector<std::string> Environment;
  /// Why Flags may not be all that the compiler gets. Each makes the file
  /// partial.
  std::vector<std::string> Doubts;
  /// Whether a toolkit that the command names goes before the scan's own. True
  /// unless the user gave `--cuda-path`.
  bool MayNameToolkit = false;
  /// Where the paths inside an options file after `--` start. Empty if there is
  /// no such file, so that the job is the same from every folder.
  std::string WorkingDirectory;
  /// The include folders of PyTorch, pybind11 and Python, if they are
  /// installed.
  std::vector<std::string> PythonDirs;

  // The rest is for a file whose Flags come from the tree's build files.
  std::vector<std::string> BuildFiles;
  std::vector<ConfiguredHeader> ConfiguredHeaders;
  /// An older standard that the build names, to try if the default fails.
  std::string OlderStandard;
  /// Macros that need a library which is missing, each with its header.
  std::vector<OptionalLibrary> Withheld;
  /// Macros that only running the build would settle.
  std::vector<std::string> UndecidedMacros;

  const OptionalLibrary *withheld(std::string_view Macro) const {
    for (const OptionalLibrary &Library : Withheld)
      if (Library.Macro == Macro)
        return &Library;
    return nullptr;
  }
};

/// The variables of cuptr's own environment that change how a job is read.
inline constexpr const char *FlagVariables[] = {"CPATH",
                                                "C_INCLUDE_PATH",
                                                "CPLUS_INCLUDE_PATH",
                                                "NVCC_APPEND_FLAGS",
                                                "NVCC_PREPEND_FLAGS",
                                                "NVCC_CCBIN"};

} // namespace cuptr::frontend
