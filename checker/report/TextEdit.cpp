#include "checker/report/TextEdit.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuptr::report {

/// Each is a slice of the file's text.
using Tokens = ArrayRef<StringRef>;

static bool isWordPart(char C) { return isAlnum(C) || C == '_' || !isASCII(C); }

static bool isName(StringRef Token) {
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

/// Leaves out comments. A directive is one token.
static std::vector<StringRef> tokenize(StringRef Text) {
  std::vector<StringRef> Result;
  while (!(Text = Text.ltrim()).empty()) {
    StringRef Token = Text.take_front(tokenLength(Text));
    Text = Text.drop_front(Token.size());
    if (!Token.starts_with("//") && !Token.starts_with("/*"))
      Result.push_back(Token);
  }
  return Result;
}

/// The number of tokens in the brackets that Code starts with, or 0.
static size_t bracketed(Tokens Code, StringRef Open, StringRef Close) {
  if (Code.empty() || Code.front() != Open)
    return 0;
  int Depth = 0;
  for (auto [Index, Token] : enumerate(Code))
    if ((Depth += (Token == Open) - (Token == Close)) == 0)
      return Index + 1;
  return 0;
}

/// Strips parentheses, and those casts that accept any pointer.
static Tokens withoutCasts(Tokens Code) {
  if (!Code.empty() && Code.front() == "reinterpret_cast")
    if (size_t Type = bracketed(Code.drop_front(), "<", ">"))
      return withoutCasts(Code.drop_front(1 + Type));
  size_t Group = bracketed(Code, "(", ")");
  if (Group && Group == Code.size())
    return withoutCasts(Code.drop_front().drop_back());
  if (Group && Code[Group - 2] == "*")
    return withoutCasts(Code.drop_front(Group));
  return Code;
}

/// A name, with any members and subscripts.
static bool isVariable(Tokens Code) {
  if (Code.empty() || !isName(Code.consume_front()))
    return false;
  while (!Code.empty())
    if (size_t Subscript = bracketed(Code, "[", "]"))
      Code = Code.drop_front(Subscript);
    else if (Code.size() >= 2 && is_contained({".", "->", "::"}, Code[0]) &&
             isName(Code[1]))
      Code = Code.drop_front(2);
    else
      return false;
  return true;
}

static StringRef spanOf(Tokens Code) {
  return {Code.front().begin(),
          size_t(Code.back().end() - Code.front().begin())};
}

namespace {

class Editor {
public:
  Editor(const Repair &Fix, Sources &Files)
      : Fix(Fix), Whole(Files.text(Fix.Where.File)),
        Text(Files.text(Fix.Where)), Code(tokenize(Text)) {}

  std::optional<TextEdit> replaceWord() const;
  std::optional<TextEdit> addAddressOf() const;
  std::optional<TextEdit> removeAddressOf() const;
  std::optional<TextEdit> unquote() const;

private:
  bool isWholeStatement() const;
  TextEdit replace(StringRef Old, std::string New) const;

  const Repair &Fix;
  StringRef Whole, Text;
  std::vector<StringRef> Code;
};

} // namespace

TextEdit Editor::replace(StringRef Old, std::string New) const {
  StringRef Before = Whole.take_front(Old.begin() - Whole.begin());
  Location Where = Fix.Where;
  Where.Line += Before.substr(Where.Offset).count('\n');
  Where.Column = Before.size() - Before.find_last_of("\r\n");
  Where.Offset = Before.size();
  Where.Length = Old.size();
  return {Where, New, formatv("replace '{0}' with '{1}'", Old, New)};
}

bool Editor::isWholeStatement() const {
  std::vector<StringRef> Before = tokenize(Whole.take_front(Fix.Where.Offset));
  return !Before.empty() &&
         is_contained({";", "{", "}", ")", "else"}, Before.back()) &&
         Whole.substr(Fix.Where.Offset + Text.size()).ltrim().starts_with(";");
}

std::optional<TextEdit> Editor::replaceWord() const {
  if (count(Code, Fix.From) != 1)
    return std::nullopt;
  // `free` has no result to check.
  if (Fix.To == "free" && !isWholeStatement())
    return std::nullopt;
  Tokens UpToWord(Code.data(), std::to_address(find(Code, Fix.From)) + 1);
  size_t Length = 1;
  if (UpToWord.size() > 1 && UpToWord.drop_back().back() == "::") {
    // The replacement is a global name, whatever the word was.
    Length = UpToWord.size();
    if (!is_contained({"::", "std::"}, join(UpToWord.drop_back(), "")))
      return std::nullopt;
  }
  return replace(spanOf(UpToWord.take_back(Length)), Fix.To);
}

std::optional<TextEdit> Editor::addAddressOf() const {
  Tokens Operand = withoutCasts(Code);
  if (!isVariable(Operand))
    return std::nullopt;
  return replace(spanOf(Operand), ("&" + spanOf(Operand)).str());
}

std::optional<TextEdit> Editor::removeAddressOf() const {
  Tokens Operand = withoutCasts(Code);
  if (Operand.empty() || Operand.front() != "&" ||
      !isVariable(withoutCasts(Operand.drop_front())))
    return std::nullopt;
  return replace(spanOf(Operand), spanOf(Operand.drop_front()).str());
}

std::optional<TextEdit> Editor::unquote() const {
  if (Fix.To.empty() || Text != '"' + Fix.To + '"')
    return std::nullopt;
  return replace(Text, Fix.To);
}

std::optional<TextEdit> editFor(const Repair &Fix, Sources &Files) {
  switch (Fix.Kind) {
  case Repair::None:
    break;
  case Repair::ReplaceWord:
    return Editor(Fix, Files).replaceWord();
  case Repair::AddAddressOf:
    return Editor(Fix, Files).addAddressOf();
  case Repair::RemoveAddressOf:
    return Editor(Fix, Files).removeAddressOf();
  case Repair::Unquote:
    return Editor(Fix, Files).unquote();
  }
  return std::nullopt;
}

} // namespace cuptr::report
