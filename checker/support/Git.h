// Asks git about the user's repository.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuptr {

/// Runs `git WORDS...` in Folder and returns what it prints. If it fails, the
/// error has the first line of its complaint.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Words);

/// The same for a command with `-z`, whose items each end in a zero byte.
llvm::Expected<std::vector<std::string>>
listWithGit(llvm::StringRef Folder, llvm::ArrayRef<llvm::StringRef> Words);

} // namespace cuptr
