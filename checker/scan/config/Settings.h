// What .clang-tidy and the command line together ask for in each folder.
#pragma once

#include "checker/scan/config/Limits.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuptr::scan {

struct ModelFile {
  std::string Path, Text;

  auto operator<=>(const ModelFile &) const = default;
};

llvm::Expected<std::vector<ModelFile>>
readModelFiles(llvm::ArrayRef<std::string> Paths);

/// The settings that change what the analysis finds.
struct AnalysisOptions {
  bool PageableMemoryAccess = false;
  bool StrictAlignment = false;
  std::vector<ModelFile> Models;
  /// The debugging aids of rules::CheckOptions.
  std::string DumpStateAt;
  bool DumpVerdicts = false;

  auto operator<=>(const AnalysisOptions &) const = default;
};

/// These add up from every .clang-tidy above a file, inherited or not, so that
/// a vendored folder's own settings do not undo the project's.
struct FileLists {
  PathGlobs Exclude, AllowPartial;
};

struct Settings {
  /// The .clang-tidy files that apply, the outermost first.
  std::vector<std::string> TidyFiles;
  AnalysisOptions Analysis;
  std::vector<std::string> Rules, RulesAsErrors;
  /// `ExtraArgsBefore`, `ExtraArgs` and `RemovedArgs`.
  std::vector<std::string> FlagsBefore, FlagsAfter, RemovedFlags;
  FileLists Lists;
  /// An empty filter hides nothing.
  std::string HeaderFilter, ExcludeHeaderFilter;

  bool showsHeader(llvm::StringRef Path) const;
  bool changesFlags() const {
    return !FlagsBefore.empty() || !FlagsAfter.empty() || !RemovedFlags.empty();
  }
};

/// From the command line.
struct Overrides {
  std::string Checks;
  bool PageableMemoryAccess = false;
  std::vector<std::string> ModelFiles;
  std::string DumpStateAt;
  bool DumpVerdicts = false;
  std::vector<std::string> Exclude, AllowPartial;
};

/// The patterns given with Option. Each starts at the working directory, and
/// unless it begins with a dot, also at the top of the project.
llvm::Expected<PathGlobs> commandLineGlobs(llvm::StringRef Option,
                                           llvm::ArrayRef<std::string> Patterns,
                                           llvm::StringRef WorkingDir,
                                           llvm::StringRef Root);

class Configuration {
public:
  /// Fails if `--checks` names no rule or leaves none, or a glob is malformed.
  static llvm::Expected<Configuration>
  create(Overrides CommandLine, std::vector<llvm::StringRef> Rules,
         llvm::StringRef Root);

  bool excludes(llvm::StringRef Path);
  /// Valid for as long as this object.
  llvm::Expected<const Settings *> forFolder(llvm::StringRef Folder);

  llvm::ArrayRef<std::string> remarks() const { return Remarks; }

private:
  Configuration(Overrides CommandLine, std::vector<llvm::StringRef> Rules)
      : CommandLine(std::move(CommandLine)), AllRules(std::move(Rules)) {}

  const FileLists &listsFor(llvm::StringRef Folder);

  Overrides CommandLine;
  std::vector<llvm::StringRef> AllRules;
  llvm::StringMap<Settings> ByFolder;
  llvm::StringMap<FileLists> ListsByFolder;
  std::vector<std::string> Remarks;
};

/// The rules that `Checks` and then `--checks` leave on. Every rule is on
/// until one of them turns some on by name, so a `-*` that was written for
/// clang-tidy's own checks does not silence cuptr.
std::vector<std::string>
selectRules(llvm::ArrayRef<llvm::StringRef> All,
            llvm::ArrayRef<std::string> FromFile,
            llvm::ArrayRef<std::string> FromCommandLine);

} // namespace cuptr::scan
