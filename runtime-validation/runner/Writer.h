// Shows the findings with their conclusions, in the same words on either
// machine.
#pragma once

#include "runtime-validation/runner/Runner.h"

namespace cuptr::validation {

std::string asText(const Script &What, const Results &Found);
std::string asJson(const Script &What, const Results &Found);
/// The counts and the platform, for standard error.
std::string summary(const Results &Found);

} // namespace cuptr::validation
