// Builds and runs the programs of a bundle.
#pragma once

#include "runtime-validation/runner/Plan.h"
#include "runtime-validation/runner/Verdict.h"

namespace cuptr::validation {

/// What the verdicts were reached on. Empty where something is missing.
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
  std::vector<Verdict> Verdicts; ///< One for each finding of the plan.
  std::vector<Run> Runs;
};

/// Bundle is absolute. What is built and logged goes to its folder `work`.
Results runBundle(const Plan &What, const std::string &Bundle);

} // namespace cuptr::validation
