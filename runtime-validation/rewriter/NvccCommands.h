// How to build a program's copy when the user names no build command.
#pragma once

#include "checker/scan/stages/Parsing.h"
#include "runtime-validation/rewriter/Tree.h"

#include <set>

namespace cuptr::validation {

struct SourceUnit {
  const scan::ParsedUnit *Parsed;
  /// Its main file, and the headers that are not the toolkit's or the system's.
  std::set<std::string> Reads;
};

/// Shell commands that compile Units, as they lie in Copy, and link them to
/// Output, which is a shell word.
std::vector<std::string> nvccCommands(llvm::ArrayRef<SourceUnit> Units,
                                      const Tree &Copy,
                                      const std::string &Output);

} // namespace cuptr::validation
