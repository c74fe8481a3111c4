// Turns the paths and the database that a user names into translation units.
#pragma once

#include "checker/frontend/command/CompileJob.h"
#include "checker/report/Skipped.h"
#include "checker/scan/config/Settings.h"
#include "checker/scan/recipes/Recipe.h"

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuptr::scan {

struct Request {
  /// Files and folders. If empty, the whole database or the working directory.
  std::vector<std::string> Paths;
  /// A database or its folder. If empty, one is looked for near each path.
  std::string Database;
  std::vector<std::string> ExtraFlags;
  /// If any, Paths are all the files of these targets of Database: those that
  /// are not compiled are left out, and so are other targets' commands.
  std::vector<std::string> Targets;
  /// `--cuda-path` was not given, so a command may choose the toolkit.
  bool MayNameToolkit = true;
  /// The value of `--torch-path`.
  std::string TorchPath;
  /// Whether files that no database describes get flags from the build files.
  bool ReadsBuildFiles = true;
};

struct PlannedUnit {
  frontend::CompileJob Job;
  /// The build target, or empty if unknown.
  std::string Target;
  /// It was named on the command line, rather than found.
  bool IsNamed = false;
  /// It is a unit only if no other unit turns out to include it.
  bool MayBeIncluded = false;
  /// Its text defines `main`. If that holds alone, it is a unit all the same.
  bool MayBeProgram = false;
  /// It is a header, and some file has an `#include` for it.
  bool IsIncludedHeader = false;
  /// The database that gave it its flags, or empty.
  std::string Database;
  /// The files with CUDA code that its text includes, in any conditional
  /// branch.
  std::vector<std::string> Parts;
  /// Where the build files state Job.Flags, if they come from there.
  std::vector<StatedFlag> Stated;
  /// Set by configure().
  Settings Config;
};

bool inPlanOrder(const PlannedUnit &A, const PlannedUnit &B);

/// What a scan covers, apart from its units.
struct Scope {
  /// The top of the project, as far as it can be told.
  std::string Root;
  /// No path narrower than Root was named, and no file was excluded.
  bool IsWholeProject = false;
  std::vector<report::SkippedFile> Skipped;
  std::vector<std::string> Remarks;
};

struct Plan : Scope {
  /// Sorted by file. Empty only if every file is excluded.
  std::vector<PlannedUnit> Units;
  /// The real paths of those that were read.
  std::vector<std::string> Databases;

  /// Leaves out the excluded units, and gives the rest their folders' settings.
  llvm::Error configure(Configuration &Folders);
};

/// CudaPath is a result of frontend::findToolkit.
llvm::Expected<Plan> makePlan(const Request &R, llvm::StringRef CudaPath = "");

} // namespace cuptr::scan
