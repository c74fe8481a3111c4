// Completes a report with what the scan read and left out.
#pragma once

#include "checker/report/filters/Filters.h"
#include "checker/scan/stages/Parsing.h"

namespace cuptr::scan {

/// Adds the skipped files, the digests, and the remarks on the project and on
/// its NOLINT comments. A unit whose text changed during the scan is partial.
void account(const ParsedProject &Parsed, const Session &S,
             report::Sources &Files, report::Report &R);

/// Adds the patterns of `merge --allow-partial` to each unit's settings.
llvm::Error allowPartial(llvm::ArrayRef<std::string> Patterns,
                         ParsedProject &Parsed);

/// Accepts the partial files that the settings allow, and those that the change
/// named by `--diff` does not reach.
void excusePartialFiles(llvm::ArrayRef<ParsedUnit> Units,
                        const report::Filters &Change, report::Report &R);

} // namespace cuptr::scan
