// Small pieces of the text that cuptr prints.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuptr {

/// Text that a terminal shows and does not obey: a control character becomes
/// `<U+001B>`, and a byte that is not UTF-8 becomes `<FF>`.
std::string printable(llvm::StringRef Text);

/// A printable path that may start a line. To GitHub Actions, a line that
/// starts with two colons is a command.
std::string lineStart(llvm::StringRef Path);

/// Text as JSON can hold it: what is not UTF-8 becomes U+FFFD.
std::string utf8(llvm::StringRef Text);

/// Text as one word of a POSIX shell's command.
std::string shellWord(llvm::StringRef Text);

/// A path as a URI holds it: a space becomes `%20`.
std::string uriPath(llvm::StringRef Path);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace cuptr
