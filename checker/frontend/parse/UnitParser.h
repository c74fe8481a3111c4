// Runs Clang on a translation unit with one set of flags: for each side that
// needs it, and again for as long as a workaround helps.
#pragma once

#include "checker/frontend/dialect/Misreading.h"
#include "checker/frontend/parse/Compiler.h"
#include "checker/frontend/parse/Parse.h"

namespace cuptr::frontend {

/// Fills Result, and returns what the parse says about the flags.
Misreading parseUnit(const CompileJob &Job, const ParseOptions &Options,
                     const CompileFlags &Flags, Compiler &Clang,
                     ParseResult &Result);

} // namespace cuptr::frontend
