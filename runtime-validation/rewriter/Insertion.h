// Probes only add text, and never a line break, so line numbers stay right.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuptr::validation {

/// Text on both sides of a stretch of a file, which may be empty.
struct Insertion {
  /// Around one stretch, the earlier layers go inside.
  enum Layer : uint8_t { Operand, Release, Status, Launch };

  std::string File;
  unsigned Begin = 0, End = 0;
  std::string Before, After;
  Layer Depth = Operand;
};

/// The stretches must nest, and lie within Text.
std::string insertInto(llvm::StringRef Text, std::vector<Insertion> Insertions);

} // namespace cuptr::validation
