// In GBK and Shift-JIS, a character may end in the byte of a backslash. At the
// end of a `//` comment, some compilers then take the next line for comment.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cuptr::frontend {

/// The offset of the first such byte in Text, which a zero byte follows.
std::optional<size_t> findAmbiguousComment(llvm::StringRef Text);

} // namespace cuptr::frontend
