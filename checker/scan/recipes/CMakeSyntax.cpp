#include "checker/scan/recipes/CMakeSyntax.h"

#include "checker/frontend/headers/Templates.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuptr::scan::cmake {

/// Consumes `[=[...]=]`, if Text starts with that.
static std::optional<StringRef> consumeBracket(StringRef &Text) {
  StringRef Rest = Text;
  if (!Rest.consume_front("["))
    return std::nullopt;
  const StringRef Fence = Rest.take_while([](char C) { return C == '='; });
  Rest = Rest.drop_front(Fence.size());
  if (!Rest.consume_front("["))
    return std::nullopt;
  const auto [Inside, After] = Rest.split(("]" + Fence + "]").str());
  Text = After;
  return Inside;
}

static Argument consumeArgument(StringRef &Text) {
  if (const std::optional<StringRef> Inside = consumeBracket(Text))
    return {Inside->str(), true};
  Argument Result{.IsQuoted = Text.consume_front("\"")};
  // In `-DNAME="a b"`, the quotes are part of the argument.
  bool InQuotes = Result.IsQuoted;
  while (!Text.empty() && (InQuotes || !(isSpace(Text[0]) ||
                                         StringRef("()#").contains(Text[0])))) {
    const bool IsEscaped = Text.size() > 1 && Text.consume_front("\\");
    const char C = Text.front();
    Text = Text.drop_front();
    if (C == '"' && !IsEscaped) {
      if (Result.IsQuoted)
        break;
      InQuotes = !InQuotes;
    }
    if (!IsEscaped || C != '\n')
      Result.Text += C;
  }
  return Result;
}

std::vector<Command> parseCommands(StringRef Text) {
  std::vector<Command> Commands;
  std::string Name;
  unsigned Depth = 0, Line = 1;
  for (const char *Counted = Text.begin(); !(Text = Text.ltrim()).empty();) {
    Line +=
        std::count(std::exchange(Counted, Text.begin()), Text.begin(), '\n');
    if (Text.consume_front("#")) {
      if (!consumeBracket(Text))
        Text = Text.substr(Text.find('\n'));
      continue;
    }
    Argument Next;
    if (Text.consume_front("(")) {
      Next.Text = "(";
      if (Depth++ == 0) {
        Commands.push_back({StringRef(Name).lower()});
        continue;
      }
    } else if (Text.consume_front(")")) {
      Next.Text = ")";
      Depth -= Depth > 0;
    } else {
      Next = consumeArgument(Text);
    }
    Next.Line = Line;
    if (Depth)
      Commands.back().Arguments.push_back(std::move(Next));
    else
      Name = std::move(Next.Text);
  }
  return Commands;
}

std::string withoutGenerators(std::string Text) {
  static const Regex Holds("\\$<(BUILD_INTERFACE|\\$<COMPILE_LANGUAGE:[A-Z,]*"
                           "CUDA[A-Z,]*>):([^<>]*)>");
  for (std::string Old; Old != Text && StringRef(Text).contains("$<");)
    Text = Holds.sub("\\2", Old = Text);
  const size_t Start = Text.find("$<");
  if (Start != std::string::npos)
    Text.replace(Start, std::max(Text.rfind('>') + 1, Start) - Start, Unknown);
  return Text;
}

size_t lengthOfBlock(ArrayRef<Command> Commands) {
  int Open = 0;
  for (auto [Index, Next] : enumerate(Commands)) {
    Open += (Next.Name == Commands[0].Name) -
            (Next.Name == "end" + Commands[0].Name);
    if (Open == 0)
      return Index;
  }
  return Commands.size();
}

std::optional<std::string> Variables::get(StringRef Name) const {
  static const Regex SetByCMake("^(CMAKE|CUDA|CUDAToolkit|CPACK)_");
  const auto Found = Values.find(Name);
  if (isCudaSwitch(Name) && (Found == Values.end() || !isKnown(Found->second) ||
                             !frontend::isTrueInCMake(plain(Found->second))))
    return "ON";
  if (Found != Values.end())
    return Found->second;
  static const Regex NoVariable(
      "^([0-9].*|ON|OFF|TRUE|FALSE|YES|NO|WIN32|MSVC|APPLE)$",
      Regex::IgnoreCase);
  if (!isKnown(Name) || SetByCMake.match(Name) ||
      (!IsComplete && !NoVariable.match(Name)))
    return Unknown;
  return std::nullopt;
}

std::string Variables::expand(StringRef Text, StringRef Origin) const {
  constexpr size_t Longest = 1 << 18;
  // What is inside each reference that is open, after the result itself.
  SmallVector<std::string> Open = {Origin.str()};
  while (!Text.empty()) {
    if (Text.consume_front("${")) {
      Open.emplace_back();
    } else if (Text.consume_front("$ENV{") || Text.consume_front("$CACHE{")) {
      Open.emplace_back(Unknown);
    } else if (Open.size() > 1 && Text.consume_front("}")) {
      // A package that was looked for may have set it.
      const std::string Value =
          get(plain(Open.pop_back_val())).value_or(Unknown);
      Open.back() += Value + Origin.str();
    } else {
      Open.back() += Text.front();
      Text = Text.drop_front();
    }
    if (Open.back().size() > Longest)
      return Unknown;
  }
  return Open.front();
}

namespace {

class Condition {
public:
  Condition(const Variables &Known, ArrayRef<Argument> Words)
      : Known(Known), Words(Words) {}
  Truth either();

private:
  bool consume(StringRef Keyword);
  Truth both();
  Truth test();
  std::string operand(const Argument &Word) const;

  const Variables &Known;
  ArrayRef<Argument> Words;
};

} // namespace

bool Condition::consume(StringRef Keyword) {
  if (Words.empty() || Words[0].IsQuoted || Words[0].Text != Keyword)
    return false;
  Words = Words.drop_front();
  return true;
}

Truth Condition::either() {
  Truth Outcome = both();
  while (consume("OR"))
    Outcome = std::max(Outcome, both());
  return Outcome;
}

Truth Condition::both() {
  Truth Outcome = test();
  while (consume("AND"))
    Outcome = std::min(Outcome, test());
  return Outcome;
}

std::string Condition::operand(const Argument &Word) const {
  const std::string Text = plain(Known.expand(Word.Text));
  return Word.IsQuoted || isCudaSwitch(Text)
             ? Text
             : plain(Known.get(Text).value_or(Text));
}

static Truth compare(StringRef Left, StringRef Operator, StringRef Right) {
  if (!isKnown(Left) || !isKnown(Right))
    return Truth::Maybe;
  if (Operator == "STREQUAL")
    return truthOf(Left == Right);
  if (Operator == "MATCHES")
    return truthOf(Regex(Right).match(Left));
  Operator.consume_front("VERSION_");
  if (Left.empty() || Right.empty() || !isDigit(Left[0]) ||
      !isDigit(Right[0]) ||
      !is_contained({"EQUAL", "LESS", "GREATER", "LESS_EQUAL", "GREATER_EQUAL"},
                    Operator))
    return Truth::Maybe;
  auto Trimmed = [](StringRef Version) {
    while (Version.consume_back(".0"))
      ;
    return Version;
  };
  const int Order = Trimmed(Left).compare_numeric(Trimmed(Right));
  return truthOf(Operator.contains(Order == 0  ? "EQUAL"
                                   : Order < 0 ? "LESS"
                                               : "GREATER"));
}

Truth Condition::test() {
  if (consume("NOT"))
    return !test();
  if (consume("(")) {
    const Truth Inner = either();
    consume(")");
    return Inner;
  }
  const ArrayRef<Argument> Test = Words.take_until([](const Argument &Word) {
    return !Word.IsQuoted && is_contained({"AND", "OR", ")"}, Word.Text);
  });
  Words = Words.drop_front(Test.size());
  if (Test.size() == 3)
    return compare(operand(Test[0]), Test[1].Text, operand(Test[2]));
  const std::string Last =
      Test.empty() ? Unknown : plain(Known.expand(Test.back().Text));
  if (!isKnown(Last) || Test.size() > 3)
    return Truth::Maybe;
  const std::optional<std::string> Value = Known.get(Last);
  if (Test.size() == 2) {
    if (Test[0].Text == "DEFINED" && Value != Unknown)
      return truthOf(Value.has_value());
    return Test[0].Text == "EXISTS" && sys::path::is_absolute(Last)
               ? truthOf(sys::fs::exists(Last))
               : Truth::Maybe;
  }
  if (Value)
    return isKnown(*Value) ? truthOf(frontend::isTrueInCMake(plain(*Value)))
                           : Truth::Maybe;
  return truthOf(
      is_contained({"ON", "YES", "TRUE", "Y"}, StringRef(Last).upper()) ||
      (!Last.empty() && isDigit(Last[0]) && Last != "0"));
}

Truth Variables::holds(ArrayRef<Argument> Words) const {
  constexpr size_t Longest = 256;
  return Words.size() > Longest ? Truth::Maybe
                                : Condition(*this, Words).either();
}

} // namespace cuptr::scan::cmake
