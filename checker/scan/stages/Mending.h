// Chooses the one command to suggest for the files that are partial.
#pragma once

#include "checker/report/Report.h"
#include "checker/scan/project/Plan.h"

namespace cuptr::scan {

/// The command that removes the leading cause of the most partial files.
report::Report::Mend bestMend(const report::Report &R, const Request &Asked);

} // namespace cuptr::scan
