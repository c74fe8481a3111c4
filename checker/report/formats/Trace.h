// A finding's notes as the steps of a story, for formats that draw them.
#pragma once

#include "checker/finding/Finding.h"

namespace cuptr::report {

struct Trace {
  explicit Trace(const Finding &F);

  /// From the pointer's origin on. The last is the warning itself.
  std::vector<Note> Steps;
  /// The notes that stand at the warning, which say how to mend it.
  std::vector<std::string> Advice;
};

} // namespace cuptr::report
