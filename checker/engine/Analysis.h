// Runs the interpreter over a whole program.
#pragma once

#include "checker/engine/Events.h"

namespace cuptr::engine {

/// Starts from `main`, and then from every function that still has code which
/// no run has reached. Returns for each unit why a budget cut its analysis
/// short, or an empty string.
std::vector<std::string> analyze(const Program &Whole, Observer &Rules);

} // namespace cuptr::engine
