// `cuptr confirm`: what follows the check.
#pragma once

#include "checker/report/Report.h"
#include "checker/report/Sources.h"
#include "checker/support/Output.h"
#include "checker/tools/cuptr/Commands.h"

namespace cuptr::tools {

/// Tests what was Found in Units, or writes a bundle that will.
llvm::Expected<ExitStatus> confirm(const Invocation &I, report::Report Found,
                                   llvm::ArrayRef<scan::ParsedUnit> Units,
                                   llvm::StringRef Root, const scan::Session &S,
                                   report::Sources &Files, Output &Out);

} // namespace cuptr::tools
