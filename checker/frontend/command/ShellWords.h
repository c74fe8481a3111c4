// Splits a command line as a POSIX shell does. Nothing is expanded or run.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuptr::frontend {

struct ShellWord {
  enum Role : unsigned char {
    Literal,
    /// Holds a variable or a command substitution, so its value is unknown.
    Expanded,
    /// Its quote is never closed.
    Unfinished,
    Separator, ///< `&&`, `||`, `;`, `|`, `&` or a newline.
    OpenSubshell,
    CloseSubshell,
  };
  std::string Text; ///< Without its quotes.
  Role Is = Literal;
};

/// Comments and redirections are left out.
std::vector<ShellWord> splitShellCommand(llvm::StringRef Command);

/// A command that is split already. Some tools leave the shell's operators and
/// variables among its arguments.
std::vector<ShellWord> asShellWords(llvm::ArrayRef<std::string> Arguments);

} // namespace cuptr::frontend
