// What a statement does with each name in it, as far as its tokens tell.
#pragma once

#include "checker/report/tokens/Tokens.h"

namespace cuptr::report {

struct Mention {
  llvm::StringRef Name;
  /// The function or macro in whose arguments it stands, if any.
  llvm::StringRef PassedTo;
  bool IsMember = false;    ///< `a.x`
  bool IsCalled = false;    ///< `x(1)`
  bool IsDeclared = false;  ///< `int x`
  bool IsParameter = false; ///< `void f(int x)`
  bool IsAssigned = false;  ///< `x = 1`, `x[i] = 1`
  bool IsExposed = false;   ///< `&x`, `&a.x`, `x.resize(1)`
  bool IsCopied = false;    ///< `a = x + 1`, but not `a = x[1]`
};

/// Code is one statement without its `;`, or the head of a block.
std::vector<Mention> mentionsIn(Tokens Code, bool InFunction);

} // namespace cuptr::report
