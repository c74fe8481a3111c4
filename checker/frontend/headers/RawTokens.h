// Clang's lexer on plain text, with no preprocessor.
#pragma once

#include "clang/Lex/Lexer.h"

namespace cuptr::frontend {

/// C++14 without CUDA, so that `<<<` is two tokens.
const clang::LangOptions &rawLexingOptions();

class RawTokens {
public:
  /// A zero byte must follow Text. The first next() yields the token at From.
  explicit RawTokens(llvm::StringRef Text, size_t From = 0)
      : Text(Text), Lexer(clang::SourceLocation(), rawLexingOptions(),
                          Text.begin(), Text.begin() + From, Text.end()) {}

  void keepComments() { Lexer.SetCommentRetentionState(true); }

  /// Returns false at the end of the text.
  bool next() {
    Lexer.LexFromRawLexer(Tok);
    return Tok.isNot(clang::tok::eof);
  }
  /// Returns false at the end of the line too.
  bool nextInLine() { return next() && !Tok.isAtStartOfLine(); }

  const clang::Token &token() const { return Tok; }
  size_t offset() const {
    return Lexer.getBufferLocation() - Text.begin() - Tok.getLength();
  }
  llvm::StringRef spelling() const {
    return Text.substr(offset(), Tok.getLength());
  }
  /// The identifier or keyword, or an empty string for any other token.
  llvm::StringRef word() const {
    return Tok.is(clang::tok::raw_identifier) ? Tok.getRawIdentifier() : "";
  }
  bool startsDirective() const {
    return Tok.is(clang::tok::hash) && Tok.isAtStartOfLine();
  }

private:
  llvm::StringRef Text;
  clang::Lexer Lexer;
  clang::Token Tok = {};
};

} // namespace cuptr::frontend
