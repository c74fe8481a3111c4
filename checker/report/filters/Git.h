// Asks git what has changed.
#pragma once

#include "checker/report/filters/ChangedLines.h"

#include "llvm/Support/Error.h"

namespace cuptr::report {

/// What the working tree around Folder has that Revision does not, in untracked
/// files and submodules too. For a range, what its commits change and what is
/// not committed yet.
llvm::Expected<ChangedLines> changesSince(llvm::StringRef Revision,
                                          llvm::StringRef Folder);

} // namespace cuptr::report
