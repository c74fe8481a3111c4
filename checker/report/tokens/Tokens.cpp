#include "checker/report/tokens/Tokens.h"

#include "checker/frontend/headers/RawTokens.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuptr::report {

/// Visits each token, comment and whole directive.
static void lex(StringRef Text, function_ref<void(StringRef)> Visit) {
  // The lexer needs a zero byte at the end.
  const std::string Copy = Text.str();
  const char *Start = Copy.data();
  clang::Lexer Lexer({}, frontend::rawLexingOptions(), Start, Start,
                     Start + Copy.size());
  Lexer.SetCommentRetentionState(true);
  clang::Token Next;
  size_t End = 0;
  auto Advance = [&] {
    Lexer.LexFromRawLexer(Next);
    End = Lexer.getBufferLocation() - Start;
  };
  for (Advance(); Next.isNot(clang::tok::eof);) {
    const bool IsDirective = Next.is(clang::tok::hash);
    const size_t Begin = End - Next.getLength();
    StringRef Spelling;
    do {
      Spelling = Text.slice(Begin, End);
      Advance();
    } while (IsDirective && !Next.isAtStartOfLine() &&
             Next.isNot(clang::tok::eof));
    // A token at the start of a continued line includes the backslash.
    while (Spelling.size() > 2 && Spelling[0] == '\\' && isSpace(Spelling[1]))
      Spelling = Spelling.drop_front().ltrim();
    if (!Spelling.empty())
      Visit(Spelling);
  }
}

static bool isComment(StringRef Token) {
  return Token.starts_with("//") || Token.starts_with("/*");
}

std::vector<StringRef> tokenize(StringRef Text) {
  std::vector<StringRef> Result;
  lex(Text, [&](StringRef Token) {
    if (Token == ">>")
      Result.insert(Result.end(), {Token.take_front(), Token.take_back()});
    else if (!isComment(Token))
      Result.push_back(Token);
  });
  return Result;
}

std::string withoutComments(StringRef Text) {
  std::string Result;
  const char *From = Text.begin();
  lex(Text, [&](StringRef Token) {
    if (isComment(Token))
      Result.append(std::exchange(From, Token.end()), Token.begin());
  });
  return Result.append(From, Text.end());
}

bool isName(StringRef Token) {
  return !isDigit(Token.front()) && all_of(Token, [](char C) {
    return isAlnum(C) || C == '_' || !isASCII(C);
  });
}

size_t bracketed(Tokens Code, StringRef Open, StringRef Close) {
  if (Code.empty() || Code.front() != Open)
    return 0;
  int Depth = 0;
  for (auto [Index, Token] : enumerate(Code))
    if ((Depth += (Token == Open) - (Token == Close)) == 0)
      return Index + 1;
  return 0;
}

Tokens upToOpenBracket(Tokens Code) {
  for (int Depth = 0; !Code.empty(); Code = Code.drop_back()) {
    Depth += is_contained({")", "]", "}"}, Code.back());
    if (is_contained({"(", "[", "{"}, Code.back()) && Depth-- == 0)
      break;
  }
  return Code;
}

} // namespace cuptr::report
