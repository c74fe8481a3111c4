// --fix: mends the findings that have one right repair.
#pragma once

#include "checker/report/Report.h"
#include "checker/report/Sources.h"

namespace cuptr::report {

/// Rewrites each file whole or not at all, and says in R's remarks what became
/// of it. False if one could not be rewritten.
bool applyFixes(Report &R, Sources &Files);

} // namespace cuptr::report
