// The options that show what a scan would do, or what it works on.
#pragma once

#include "checker/scan/ScanOptions.h"
#include "checker/support/Output.h"

namespace cuptr::scan {

/// --dump-config: one YAML document for each path that is named.
llvm::Expected<ExitStatus> dumpSettings(const ScanOptions &Options);

/// --list-files: where each file's flags come from, or why it is left out.
llvm::Expected<ExitStatus> listPlan(const Plan &Planned, Output &Out);

/// What --verbose says before the parse.
void describePlan(const Plan &Planned, llvm::StringRef CudaPath,
                  llvm::raw_ostream &OS);

/// --dump-ir
llvm::Expected<ExitStatus> dumpIr(llvm::ArrayRef<ParsedUnit> Units,
                                  const Session &S, Output &Out);

} // namespace cuptr::scan
