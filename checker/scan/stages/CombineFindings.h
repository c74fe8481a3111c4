// Joins the findings of programs that share headers and libraries.
#pragma once

#include "checker/report/Report.h"

namespace cuptr::scan {

/// Sorted by place. The findings of one rule at one place all come from one
/// program. Repeats stay, and their sequence numbers run across the programs.
std::vector<report::ReportedFinding>
combineFindings(std::vector<std::vector<report::ReportedFinding>> ByProgram);

} // namespace cuptr::scan
