// From what a build printed or a run logged, to the conclusion that users see
// as a finding's verdict.
#pragma once

#include "checker/finding/Property.h"
#include "runtime-validation/runner/Evidence.h"
#include "runtime-validation/runner/Process.h"

#include <optional>

namespace cuptr::validation {

struct Conclusion {
  enum Kind { Confirmed, Refuted, NotReached, Inconclusive };

  Kind Is = Inconclusive;
  std::string Evidence;
  /// What compute-sanitizer said of the same program, if it was asked.
  std::string Sanitizer = {};
};

const char *nameOf(Conclusion::Kind Kind);

Conclusion conclusionOfRun(int Claim, const std::vector<Record> &Log,
                           Ending Run);

/// Nothing if the build succeeded and the claim is for a run to decide.
std::optional<Conclusion> conclusionOfBuild(const Property &What, Ending Build,
                                            const std::string &Output);

/// The first error in compute-sanitizer's log, on one line.
std::string sanitizerReport(const std::string &Log);

/// 1 if any is confirmed, else 2 if any is inconclusive, else 0.
int exitStatus(const std::vector<Conclusion> &Conclusions);

} // namespace cuptr::validation
