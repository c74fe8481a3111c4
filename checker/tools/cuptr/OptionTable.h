// The commands and options of CommandLine.cpp, as data.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cuptr::tools {

struct Described {
  llvm::StringRef Name, Help;
};

struct OptionEntry : Described {
  llvm::StringRef Category;
  /// As in `FILE`. Empty for a switch, and where there are Choices.
  llvm::StringRef Value;
  std::vector<Described> Choices;
  std::vector<llvm::StringRef> Commands;
};

struct CommandEntry : Described {
  /// As in `SHARD...`.
  llvm::StringRef Operands;
};

/// What `--help` shows.
struct OptionTable {
  std::vector<CommandEntry> Commands;
  /// By category, and then by name.
  std::vector<OptionEntry> Options;
};

OptionTable optionTable();

} // namespace cuptr::tools
