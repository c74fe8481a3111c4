#include "checker/report/Tokens.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuptr::report {

static bool isWordPart(char C) { return isAlnum(C) || C == '_' || !isASCII(C); }

bool isName(StringRef Token) {
  return isWordPart(Token.front()) && !isDigit(Token.front());
}

/// The length of the literal or directive at the start of Text.
static size_t lengthUpTo(char Close, StringRef Text) {
  size_t I = 1;
  for (; I < Text.size() && Text[I] != Close && Text[I] != '\n'; ++I)
    if (Text[I] == '\\')
      I += Text.substr(I + 1).starts_with("\r\n") ? 2 : 1;
  return I + 1;
}

static size_t tokenLength(StringRef Text) {
  if (Text.starts_with("/*"))
    return std::min(Text.find("*/", 2), Text.size()) + 2;
  if (Text.starts_with("//") || Text.front() == '#')
    return lengthUpTo('\n', Text);
  if (Text.front() == '"' || Text.front() == '\'')
    return lengthUpTo(Text.front(), Text);
  if (isWordPart(Text.front()))
    return Text
        .take_while([&](char C) {
          return isWordPart(C) || (C == '\'' && isDigit(Text.front()));
        })
        .size();
  return Text.starts_with("::") || Text.starts_with("->") ? 2 : 1;
}

std::vector<StringRef> tokenize(StringRef Text) {
  std::vector<StringRef> Result;
  while (!(Text = Text.ltrim()).empty()) {
    StringRef Token = Text.take_front(tokenLength(Text));
    Text = Text.drop_front(Token.size());
    if (!Token.starts_with("//") && !Token.starts_with("/*"))
      Result.push_back(Token);
  }
  return Result;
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
