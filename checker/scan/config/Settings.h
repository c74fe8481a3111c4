// What .clang-tidy and the command line together ask for in each folder.
#pragma once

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

struct Settings {
  AnalysisOptions Analysis;
  std::vector<std::string> Rules, RulesAsErrors;
  std::vector<std::string> ExtraFlags;
  /// An empty filter hides nothing.
  std::string HeaderFilter, ExcludeHeaderFilter;

  bool showsHeader(llvm::StringRef Path) const;
};

/// From the command line.
struct Overrides {
  std::string Checks;
  bool PageableMemoryAccess = false;
  std::vector<std::string> ModelFiles;
  std::string DumpStateAt;
  bool DumpVerdicts = false;
};

class Configuration {
public:
  /// Fails if `--checks` names no rule or leaves none.
  static llvm::Expected<Configuration>
  create(Overrides CommandLine, std::vector<llvm::StringRef> Rules);

  /// Valid for as long as this object.
  llvm::Expected<const Settings *> forFile(llvm::StringRef Path);

  llvm::ArrayRef<std::string> remarks() const { return Remarks; }

private:
  Configuration(Overrides CommandLine, std::vector<llvm::StringRef> Rules)
      : CommandLine(std::move(CommandLine)), AllRules(std::move(Rules)) {}

  Overrides CommandLine;
  std::vector<llvm::StringRef> AllRules;
  llvm::StringMap<Settings> ByFolder;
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
