// A rough lexer, for source text that no compiler is at hand for.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cuptr::report {

/// Each is a slice of the text.
using Tokens = llvm::ArrayRef<llvm::StringRef>;

/// Leaves out comments. A directive is one token.
std::vector<llvm::StringRef> tokenize(llvm::StringRef Text);

bool isName(llvm::StringRef Token);

/// The number of tokens in the brackets that Code starts with, or 0.
size_t bracketed(Tokens Code, llvm::StringRef Open, llvm::StringRef Close);

/// Code up to and with the innermost bracket that is still open at its end.
/// Empty if there is none.
Tokens upToOpenBracket(Tokens Code);

} // namespace cuptr::report
