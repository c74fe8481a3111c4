#include "checker/frontend/dialect/RepairSites.h"

#include "checker/frontend/headers/Prelude.h"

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

static const LangOptions &lexingOptions() {
  static const LangOptions Options = [] {
    LangOptions Cxx;
    Cxx.CPlusPlus = Cxx.CPlusPlus11 = Cxx.CPlusPlus14 = true;
    Cxx.LineComment = Cxx.RawStringLiterals = true;
    return Cxx;
  }();
  return Options;
}

SourceLocation findSharedKeyword(const SourceManager &SM, SourceLocation Name) {
  Name = SM.getSpellingLoc(Name);
  auto [File, Offset] = SM.getDecomposedLoc(Name);
  StringRef Before = SM.getBufferData(File).take_front(Offset);
  size_t Keyword = Before.rfind(SharedKeyword);
  if (Keyword == StringRef::npos || Before.substr(Keyword).contains(';'))
    return {};
  return SM.getComposedLoc(File, Keyword);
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
      Start, SM, lexingOptions(), /*IncludeComments=*/false);
  for (SourceLocation Loc = Start;;) {
    std::optional<Token> Next = Lexer::findNextToken(Loc, SM, lexingOptions());
    if (!Next || Next->isOneOf(tok::eof, tok::semi, tok::l_brace))
      return {};
    if (Before && Before->isOneOf(tok::coloncolon, tok::period, tok::arrow) &&
        wordAt(SM, Loc) == Member && Next->is(tok::less))
      return Before->getLocation();
    if (Lexer::getRawToken(Loc, Before.emplace(), SM, lexingOptions()))
      return {};
    Loc = Next->getLocation();
  }
}

SourceLocation findEmptyAssignment(const SourceManager &SM,
                                   SourceLocation Operator) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Operator);
  StringRef Text = SM.getBufferData(File).substr(Offset);
  for (StringRef Mark : {"=", "{", "}"}) {
    Text = Text.ltrim();
    if (!Text.consume_front(Mark))
      return {};
  }
  return SM.getComposedLoc(File, Offset);
}

SourceLocation findReservedSuffix(const SourceManager &SM, SourceLocation Loc) {
  Loc = SM.getSpellingLoc(Loc);
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  StringRef Text = SM.getBufferData(File);
  size_t Quote = Text.rfind(
      '"', Offset + Lexer::MeasureTokenLength(Loc, SM, lexingOptions()));
  if (Quote == StringRef::npos || Quote + 1 < Offset ||
      !Text.substr(Quote + 1).starts_with("__"))
    return {};
  return SM.getComposedLoc(File, Quote + 1);
}

bool isDeclaredConstexpr(const SourceManager &SM, SourceLocation Name) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Name);
  StringRef Before = SM.getBufferData(File).take_front(Offset);
  return Before.substr(Before.find_last_of(";{}") + 1).contains("constexpr");
}

bool isImplicitFunction(const SourceManager &SM, SourceLocation Name) {
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Name);
  StringRef Text = SM.getBufferData(File).substr(Offset);
  if (!Text.drop_while([](char C) { return isAsciiIdentifierContinue(C); })
           .ltrim()
           .starts_with("(") ||
      Text.starts_with("operator"))
    return false;
  for (SourceLocation Loc = SM.getIncludeLoc(File); Loc.isValid();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
    if (SM.getFilename(Loc) == minimalPrelude(Language::Cuda).front())
      return true;
  return false;
}

} // namespace cuptr::frontend
