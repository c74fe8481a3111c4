// Clang's raw lexer, for source text that is not being compiled. It expands no
// macro, and sees every branch of an #if.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuptr::report {

/// Each is a slice of the text.
using Tokens = llvm::ArrayRef<llvm::StringRef>;

/// Leaves out comments. A directive is one token, and `>>` is two.
std::vector<llvm::StringRef> tokenize(llvm::StringRef Text);

/// Keeps the comments that are part of a directive.
std::string withoutComments(llvm::StringRef Text);

/// An identifier or a keyword.
bool isName(llvm::StringRef Token);

inline bool isDirective(llvm::StringRef Token) {
  return Token.starts_with("#") && Token != "#" && Token != "##";
}

/// The number of tokens in the brackets that Code starts with, or 0.
size_t bracketed(Tokens Code, llvm::StringRef Open, llvm::StringRef Close);

/// Code up to and with the innermost bracket that is still open at its end.
/// Empty if there is none.
Tokens upToOpenBracket(Tokens Code);

} // namespace cuptr::report
