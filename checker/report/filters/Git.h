// Asks git what has changed.
#pragma once

#include "checker/report/filters/ChangedLines.h"

#include "llvm/Support/Error.h"

namespace cuptr::report {

/// The lines of the working tree around Folder that Revision does not have,
/// those of untracked files included.
llvm::Expected<ChangedLines> changesSince(llvm::StringRef Revision,
                                          llvm::StringRef Folder);

} // namespace cuptr::report
