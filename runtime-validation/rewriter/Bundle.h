// Writes a folder with all that it takes to test the findings: a copy of the
// sources with probes, a script, and the sources of the probe library and
// runner.
#pragma once

#include "checker/report/Report.h"
#include "checker/report/Sources.h"
#include "checker/scan/stages/Parsing.h"
#include "runtime-validation/runner/Script.h"

namespace cuptr::validation {

struct BundleRequest {
  /// Absolute and real. It exists, and is empty.
  std::string Folder;
  /// The top of the project, which is copied for the user's commands.
  std::string Root;
  /// The folder is for another machine, so it gets only filesToPack() and what
  /// the build reads.
  bool LeavesMachine = false;
  /// The user's commands, or empty.
  std::string Build, Run;
  frontend::ParseOptions Parsing;
  /// The limits and the form of the output.
  Script Settings;
};

llvm::Expected<Script> writeBundle(const BundleRequest &Request,
                                   const report::Report &Found,
                                   llvm::ArrayRef<scan::ParsedUnit> Units,
                                   report::Sources &Files);

} // namespace cuptr::validation
