// The GPU architectures that a command compiles for.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <set>
#include <string>
#include <vector>

namespace cuptr::frontend {

/// A compute capability, such as 90 for `sm_90a`.
struct Architecture {
  /// In the order of how much the code may use.
  enum Features : unsigned char { Portable, Family, Specific };
  unsigned Number = 0;
  Features Uses = Portable;
  auto operator<=>(const Architecture &) const = default;
};

/// What nvcc of ToolkitVersion makes of Names such as `sm_90a`, `compute_75`
/// and `all`. If they name none, as `native` does, the result is its default.
std::set<Architecture> architecturesOf(const std::vector<std::string> &Names,
                                       unsigned ToolkitVersion);

} // namespace cuptr::frontend
