// Keeps -o and --write-baseline from destroying what a scan reads.
#pragma once

#include "checker/scan/ScanOptions.h"

namespace cuptr::scan {

/// Fails if a file that the scan is to write is one of Inputs, under whatever
/// name.
llvm::Error protect(const ScanOptions &Options,
                    llvm::ArrayRef<llvm::StringRef> Inputs);

/// The same for all that is known before a parse: the files that are named, the
/// units, their settings, and anything that has the name of a source or header.
llvm::Error protectPlanned(const ScanOptions &Options,
                           llvm::ArrayRef<PlannedUnit> Units);

} // namespace cuptr::scan
