// What the user asked for.
#pragma once

#include "checker/scan/ScanOptions.h"

#include "llvm/ADT/ArrayRef.h"

namespace cuptr::tools {

enum class Command { Check, Confirm, Merge, CompileDb, Explain, Generate };
using report::Format;

struct ConfirmOptions {
  std::string Build, Run, Bundle;
  unsigned BuildSeconds = 0, RunSeconds = 0;
  bool Sanitizer = false;
};

struct Invocation : scan::ScanOptions {
  Command Which = Command::Check;
  ConfirmOptions Confirming;
  /// The rule to explain, or the form to generate.
  std::string Subject;
};

/// Answers `--help` and `--version` itself, and then exits.
llvm::Expected<Invocation> parseCommandLine(llvm::ArrayRef<const char *> Args);

} // namespace cuptr::tools
