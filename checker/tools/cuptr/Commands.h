// The subcommands. Each gives an exit status, or an error that means status 2.
#pragma once

#include "checker/tools/cuptr/CommandLine.h"

namespace cuptr::tools {

using scan::ExitStatus;
using enum scan::ExitStatus;

llvm::Expected<ExitStatus> compileDb(const Invocation &I);
llvm::Expected<ExitStatus> explain(const Invocation &I);
llvm::Expected<ExitStatus> generate(const Invocation &I);

} // namespace cuptr::tools
