// Runs the interpreter over a whole program.
#pragma once

#include "checker/engine/exec/Events.h"

namespace cuptr::engine {

using ObserverFactory = llvm::function_ref<std::unique_ptr<Observer>()>;

/// Starts from `main`, and then from every function that still has code which
/// no run has reached. Each run has an observer of its own. The result, and the
/// order in which observers are committed, are the same for any Threads.
/// Returns for each unit why a budget cut its analysis short, or an empty
/// string.
std::vector<std::string> analyze(const Program &Whole, ObserverFactory Observe,
                                 unsigned Threads);

} // namespace cuptr::engine
