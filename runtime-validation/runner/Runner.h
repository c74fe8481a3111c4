// Builds and runs the programs of a bundle.
#pragma once

#include "runtime-validation/runner/Conclusion.h"
#include "runtime-validation/runner/Script.h"

namespace cuptr::validation {

/// What the conclusions were reached on. Empty where something is missing.
struct Platform {
  std::string Gpu, Driver, Toolkit;
  bool PageableMemoryAccess = false;
};

struct Results {
  struct Run {
    std::string Program;
    Ending End;
  };

  Platform On;
  std::vector<Conclusion> Conclusions; ///< One for each finding of the script.
  std::vector<Run> Runs;
};

/// Bundle is absolute. What is built and logged goes to its folder `work`.
Results runBundle(const Script &What, const std::string &Bundle);

} // namespace cuptr::validation
