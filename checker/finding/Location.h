// A place in the source.
#pragma once

#include <string>

namespace cuptr {

/// A stretch of a source file. Positions refer to the text that was parsed,
/// which is the file decoded to UTF-8.
struct Location {
  std::string File; ///< Absolute. Empty if there is no location.
  unsigned Line = 0;
  unsigned Column = 0; ///< In bytes, from 1.
  unsigned Offset = 0; ///< Of Line and Column.
  unsigned Length = 0; ///< In bytes.

  auto operator<=>(const Location &) const = default;
};

} // namespace cuptr
