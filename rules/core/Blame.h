// Finds the caller who made a mistake that does its harm in a shared function.
#pragma once

#include "rules/core/Warning.h"

namespace cuptr::rules {

/// The step at which Found's pointer was passed to the outermost function that
/// serves other callers well. Null if the warning should stay where it is.
const engine::Step *mistakenCall(const Warning &Found,
                                 const engine::Summaries &SummaryOf);

/// The call by which the function that fills an argument array hands it to a
/// launcher that others use too.
std::optional<engine::Step> callWithPack(const engine::PackedLaunch &Event);

} // namespace cuptr::rules
