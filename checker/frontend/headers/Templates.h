// Makes a header from a template such as `config.h.in`.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuptr::frontend {

/// Whether CMake takes Value for true.
bool isTrueInCMake(llvm::StringRef Value);

/// Does what CMake's `configure_file` and Autoconf do, and keeps each line in
/// its place. Settings has `NAME=value` for the variables that are known. A
/// macro that depends on another is left open, and a string leaves it out.
std::string fillTemplate(llvm::StringRef Text,
                         llvm::ArrayRef<std::string> Settings);

} // namespace cuptr::frontend
