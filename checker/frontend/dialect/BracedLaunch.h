// Spots the braces in `f<<<grid, {x, y}>>>`, where Clang wants an expression.
#pragma once

#include "clang/Lex/Token.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace cuptr::frontend {

class BracedLaunch {
public:
  /// The name of a type, and the token after which it is lacking.
  struct Gap {
    llvm::StringRef Type;
    clang::SourceLocation After;
  };

  /// Is given each token that the parser gets.
  std::optional<Gap> add(const clang::Token &Tok);

private:
  struct Configuration {
    unsigned Argument = 0;
    int Depth = 0; ///< Of brackets other than angles.
    /// Argument at each `<`, as commas up to a `>` are a template's.
    llvm::SmallVector<unsigned> Angles;
  };

  void advance(const clang::Token &Tok);

  std::optional<Configuration> Open;
  clang::Token Previous = {};
};

} // namespace cuptr::frontend
