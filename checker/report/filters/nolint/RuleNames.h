// Finds misspelt rules in lists of checks, which may also name clang-tidy's.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuptr::report {

/// "'cuptr-typo' matches no rule; ...", if Glob matches none of Rules and yet
/// looks meant for one. Otherwise nothing.
std::string complaintAbout(llvm::StringRef Glob,
                           llvm::ArrayRef<llvm::StringRef> Rules);

/// The complaints about the NOLINT comments in Text, each with Name and a line.
std::vector<std::string> misspeltNoLints(llvm::StringRef Text,
                                         llvm::StringRef Name,
                                         llvm::ArrayRef<llvm::StringRef> Rules);

} // namespace cuptr::report
