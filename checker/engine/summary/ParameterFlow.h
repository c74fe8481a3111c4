// Follows a function's parameters through its code, ignoring the order.
#pragma once

#include "checker/engine/summary/Summaries.h"

namespace cuptr::engine {

/// Adds to Into what Code does with its parameters, and the members that it
/// writes, given the summaries of its callees so far. Returns the first call
/// or statement in it that was not read.
std::optional<Loss> addParameterFlow(const Body &Code, const PointsTo &Pointers,
                                     const Summaries &Callees, Summary &Into);

} // namespace cuptr::engine
