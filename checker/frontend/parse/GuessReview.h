// Decides whether a file may count as fully read with the headers that were
// guessed for it.
#pragma once

#include "checker/frontend/parse/IncludeRecovery.h"
#include "checker/frontend/parse/SkippedCuda.h"

namespace cuptr::frontend {

/// A problem for each guess that may well be wrong and would then change what
/// is compiled.
std::vector<Problem> reviewGuesses(const UnresolvedIncludes &Includes,
                                   const ConditionalLog &Log,
                                   const SkippedCuda &Skipped,
                                   const clang::SourceManager &SM,
                                   SourceFileSystem &Files);

} // namespace cuptr::frontend
