// Keeps -o and --write-baseline from destroying what a scan reads.
#pragma once

#include "checker/tools/cuptr/CommandLine.h"

namespace cuptr::tools {

/// Fails if a file that I is to write is one of Inputs, under whatever name.
llvm::Error protect(const Invocation &I,
                    llvm::ArrayRef<llvm::StringRef> Inputs);

/// The same for all that is known before a parse: the files that I names, the
/// units, their settings, and anything that has the name of a source or header.
llvm::Error protectPlanned(const Invocation &I,
                           llvm::ArrayRef<scan::Unit> Units);

} // namespace cuptr::tools
