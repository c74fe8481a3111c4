// Bounds on settings and models. Past them, LLVM's YAML, regex and glob code
// would overflow the stack or run for minutes. docs/usage.md states them.
#pragma once

#include "checker/report/PathGlob.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cuptr::scan {

using report::PathGlob;
using report::PathGlobs;

constexpr unsigned MaxSettingsMegabytes = 1, MaxModelsMegabytes = 16;

/// The text of a YAML file that is within the bounds. An error names the file.
/// Mistakes of syntax are left to whoever parses it.
llvm::Expected<std::string> readYaml(llvm::StringRef Path,
                                     unsigned MaxMegabytes);

/// Fails if Pattern is past a bound, or is no regular expression.
llvm::Error verifyRegex(llvm::StringRef Pattern);

/// Fails if there are too many Globs, or one is too long.
llvm::Error verifyGlobSizes(llvm::ArrayRef<std::string> Globs);

/// report::makeGlobs, for patterns that are within the bounds.
llvm::Expected<PathGlobs> boundedGlobs(llvm::ArrayRef<std::string> Patterns,
                                       llvm::StringRef Base);

} // namespace cuptr::scan
