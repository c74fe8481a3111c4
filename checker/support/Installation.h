// Where the running program and the environments around it are installed.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuptr {

/// `PREFIX` for `PREFIX/bin/program`. Links are not followed.
std::string prefixOf(llvm::StringRef Program);

/// The prefix of the running program, wherever it was moved or linked from.
const std::string &installPrefix();

/// Empty if the variable is not set.
std::string environmentValue(llvm::StringRef Name);

} // namespace cuptr
