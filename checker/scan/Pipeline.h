// A scan from its options to its exit status. An error means status 2.
#pragma once

#include "checker/scan/ScanOptions.h"
#include "checker/support/Output.h"

namespace cuptr::scan {

/// Takes the findings in place of the step that writes the report.
using Sequel = llvm::function_ref<llvm::Expected<ExitStatus>(
    const report::Report &Found, llvm::ArrayRef<ParsedUnit> Units,
    const Session &S, report::Sources &Files, Output &Out)>;

llvm::Expected<ExitStatus> check(const ScanOptions &Options,
                                 Sequel Instead = nullptr);

/// Like check, but takes the parsed units from shards.
llvm::Expected<ExitStatus> merge(const ScanOptions &Options);

} // namespace cuptr::scan
