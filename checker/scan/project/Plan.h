// Turns the paths and the database that a user names into translation units.
#pragma once

#include "checker/frontend/command/CompileJob.h"
#include "checker/scan/config/Settings.h"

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
};

struct Unit {
  frontend::CompileJob Job;
  /// The build target, or empty if unknown.
  std::string Target;
  /// It was named on the command line, rather than found.
  bool IsNamed = false;
  /// It is a unit only if no other unit turns out to include it.
  bool MayBeIncluded = false;
  /// The sources that its text includes, in any conditional branch.
  std::vector<std::string> Parts;
  /// Set by configure().
  Settings Config;
};

bool inPlanOrder(const Unit &A, const Unit &B);

struct Plan {
  /// The top of the project, as far as it can be told.
  std::string Root;
  /// Sorted by file. Never empty.
  std::vector<Unit> Units;
  /// The real paths of those that were read.
  std::vector<std::string> Databases;
  std::vector<std::string> Remarks;

  /// Gives each unit the settings of its folder.
  llvm::Error configure(Configuration &Folders);
};

llvm::Expected<Plan> makePlan(const Request &R);

} // namespace cuptr::scan
