// Reads the YAML that models are written in.
#pragma once

#include "checker/engine/models/Models.h"

namespace cuptr::engine {

/// The `*` and `[]` of an operator's name are not wildcards.
bool isPattern(llvm::StringRef Name);

/// An error names the file and the line.
llvm::Expected<std::vector<Model>> readRows(llvm::StringRef Text,
                                            llvm::StringRef FileName);

} // namespace cuptr::engine
