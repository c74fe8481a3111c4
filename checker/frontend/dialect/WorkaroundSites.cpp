#include "checker/frontend/dialect/WorkaroundSites.h"

#include "checker/frontend/headers/Prelude.h"
#include "checker/frontend/headers/RawTokens.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuptr::frontend {

StringRef wordAt(const SourceManager &SM, SourceLocation Loc) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  return SM.getBufferData(File).substr(Offset).take_while(
      [](char C) { return isAsciiIdentifierContinue(C); });
}

SourceLocation findSharedKeyword(const SourceManager &SM, SourceLocation Name) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Name);
  SourceLocation Keyword;
  for (RawTokens Tokens(SM.getBufferData(File));
       Tokens.next() && Tokens.offset() < Offset;)
    if (Tokens.word() == SharedKeyword)
      Keyword = SM.getComposedLoc(File, Tokens.offset());
    else if (Tokens.token().is(tok::semi))
      Keyword = {};
  return Keyword;
}

SourceLocation findAsmGap(const SourceManager &SM, SourceLocation Next) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Next);
  StringRef Text = SM.getBufferData(File);
  StringRef Before = Text.take_front(Offset);
  if (!Text.substr(Offset).starts_with("\"") || !Before.ends_with(" ") ||
      !Before.rtrim().ends_with(")") ||
      !Before.substr(Before.find_last_of(':')).contains("\"("))
    return {};
  return SM.getComposedLoc(File, Offset - 1);
}

SourceLocation findTemplateGap(const SourceManager &SM, SourceLocation Start,
                               StringRef Member) {
  Start = SM.getSpellingLoc(Start);
  if (Member.empty())
    return {};
  std::optional<Token> Before = Lexer::findPreviousToken(
      Start, SM, rawLexingOptions(), /*IncludeComments=*/false);
  for (SourceLocation Loc = Start;;) {
    std::optional<Token> Next =
        Lexer::findNextToken(Loc, SM, rawLexingOptions());
    if (!Next || Next->isOneOf(tok::eof, tok::semi, tok::l_brace))
      return {};
    if (Before && Before->isOneOf(tok::coloncolon, tok::period, tok::arrow) &&
        wordAt(SM, Loc) == Member && Next->is(tok::less))
      return Before->getLocation();
    if (Lexer::getRawToken(Loc, Before.emplace(), SM, rawLexingOptions()))
      return {};
    Loc = Next->getLocation();
  }
}

SourceLocation findEmptyAssignment(const SourceManager &SM,
                                   SourceLocation Operator) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Operator);
  RawTokens Tokens(SM.getBufferData(File), Offset);
  for (tok::TokenKind Kind : {tok::equal, tok::l_brace, tok::r_brace})
    if (!Tokens.next() || Tokens.token().isNot(Kind))
      return {};
  return SM.getComposedLoc(File, Offset);
}

SourceLocation findReservedSuffix(const SourceManager &SM, SourceLocation Loc) {
  Loc = SM.getSpellingLoc(Loc);
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  StringRef Text = SM.getBufferData(File);
  size_t Quote = Text.rfind(
      '"', Offset + Lexer::MeasureTokenLength(Loc, SM, rawLexingOptions()));
  if (Quote == StringRef::npos || Quote + 1 < Offset ||
      !Text.substr(Quote + 1).starts_with("__"))
    return {};
  return SM.getComposedLoc(File, Quote + 1);
}

bool isDeclaredConstexpr(const SourceManager &SM, SourceLocation Name) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Name);
  bool Found = false;
  for (RawTokens Tokens(SM.getBufferData(File));
       Tokens.next() && Tokens.offset() < Offset;)
    Found = Tokens.word() == "constexpr" ||
            (Found &&
             !Tokens.token().isOneOf(tok::semi, tok::l_brace, tok::r_brace));
  return Found;
}

bool isImplicitFunction(const SourceManager &SM, SourceLocation Name) {
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Name);
  RawTokens Tokens(SM.getBufferData(File), Offset);
  if (!Tokens.next() || Tokens.word() == "operator" || !Tokens.next() ||
      Tokens.token().isNot(tok::l_paren))
    return false;
  for (SourceLocation Loc = SM.getIncludeLoc(File); Loc.isValid();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
    if (SM.getFilename(Loc) == minimalPrelude(Language::Cuda).front())
      return true;
  return false;
}

} // namespace cuptr::frontend
