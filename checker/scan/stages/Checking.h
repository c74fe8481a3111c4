// The stage that links units into programs and checks each in a worker.
#pragma once

#include "checker/report/Report.h"
#include "checker/scan/stages/Parsing.h"

namespace cuptr::scan {

/// Fails if the model files of a unit have a mistake.
llvm::Error verifyModels(llvm::ArrayRef<Unit> Units);

/// The findings that the units' settings let through, each once, and the
/// outcome of each file. Fingerprints and NOLINT are left to the caller.
report::Report analyse(llvm::ArrayRef<ParsedUnit> Units, Session &S);

} // namespace cuptr::scan
