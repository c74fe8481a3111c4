#include "checker/frontend/headers/LaunchBrackets.h"

#include "checker/frontend/headers/RawTokens.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuptr::frontend {

/// The end of three Brackets, with any space between them, that start at Begin.
static std::optional<size_t> endOfTriple(StringRef Text, size_t Begin,
                                         char Bracket) {
  StringRef Rest = Text.drop_front(Begin);
  for (int Count = 0; Count < 3; ++Count) {
    Rest = Rest.ltrim();
    if (!Rest.starts_with(Bracket))
      return std::nullopt;
    Rest = Rest.drop_front();
  }
  return Text.size() - Rest.size();
}

static bool mayLaunch(StringRef Text) {
  for (size_t At = Text.find('<'); At != StringRef::npos;
       At = Text.find('<', At + 1))
    if (endOfTriple(Text, At, '<'))
      return true;
  return false;
}

void joinLaunchBrackets(std::string &Text) {
  if (!mayLaunch(Text))
    return;
  size_t JoinedUpTo = 0;
  auto Join = [&](size_t Begin, size_t End, char Bracket) {
    std::string Space = Text.substr(Begin, End - Begin);
    std::erase(Space, Bracket);
    llvm::copy(std::string(3, Bracket) + Space, Text.data() + Begin);
    JoinedUpTo = End;
  };

  const StringRef Source = Text;
  std::optional<int> Depth; // Of parentheses, inside a launch configuration.
  bool AfterOperator = false;
  for (RawTokens Tokens(Source); Tokens.next();) {
    const Token &Tok = Tokens.token();
    size_t Begin = Tokens.offset();
    if (Begin < JoinedUpTo)
      continue;
    if (Tok.isOneOf(tok::less, tok::lessless) && !AfterOperator) {
      if (std::optional<size_t> End = endOfTriple(Source, Begin, '<')) {
        Join(Begin, *End, '<');
        Depth = 0;
      }
    } else if (Depth == 0 && Tok.isOneOf(tok::greater, tok::greatergreater)) {
      std::optional<size_t> End = endOfTriple(Source, Begin, '>');
      if (End && Source.drop_front(*End).ltrim().starts_with('(')) {
        Join(Begin, *End, '>');
        Depth.reset();
      }
    } else if (Tok.is(tok::semi)) {
      Depth.reset();
    } else if (Depth) {
      *Depth += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
    }
    AfterOperator = Tokens.word() == "operator";
  }
}

} // namespace cuptr::frontend
