// The subcommands. Each gives an exit status, or an error that means status 2.
#pragma once

#include "checker/tools/cuptr/CommandLine.h"

namespace cuptr::tools {

enum ExitStatus { Clean = 0, HasFindings = 1, Trouble = 2 };

llvm::Expected<ExitStatus> check(const Invocation &I);
llvm::Expected<ExitStatus> merge(const Invocation &I);
llvm::Expected<ExitStatus> compileDb(const Invocation &I);
llvm::Expected<ExitStatus> explain(const Invocation &I);

} // namespace cuptr::tools
