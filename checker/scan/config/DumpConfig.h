// --dump-config
#pragma once

#include "checker/scan/config/Settings.h"

#include "llvm/Support/raw_ostream.h"

namespace cuptr::scan {

/// Writes the settings of Folder as a .clang-tidy that would mean the same
/// there. Comments name the files that they came from.
void dumpConfig(const Settings &Config, llvm::StringRef Folder,
                llvm::raw_ostream &OS);

} // namespace cuptr::scan
