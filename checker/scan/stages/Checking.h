// The stage that links units into programs and checks each in a worker.
#pragma once

#include "checker/report/Report.h"
#include "checker/scan/stages/Parsing.h"

namespace cuptr::scan {

/// Fails if the model files of a unit have a mistake.
llvm::Error verifyModels(llvm::ArrayRef<PlannedUnit> Units);

/// The findings that the units' settings let through, each once, with their
/// repeats; the outcome of each file; and the coverage.
report::Report checkUnits(llvm::ArrayRef<ParsedUnit> Units, Session &S);

} // namespace cuptr::scan
