#include "checker/report/fix/Repairer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuptr::report {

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
  Editor(const Repair &Fix, Sources &Files, const LexedFile &Around)
      : Fix(Fix), Around(Around), Whole(Files.text(Fix.Where.File)),
        Text(Files.text(Fix.Where)), Code(tokenize(Text)) {}

  std::optional<TextEdit> edit() const;

private:
  std::optional<TextEdit> replaceWord() const;
  std::optional<TextEdit> addAddressOf() const;
  std::optional<TextEdit> removeAddressOf() const;
  std::optional<TextEdit> nameSymbol() const;
  std::optional<TextEdit> unquote() const;
  bool isPlainlyInCall(StringRef Part) const;
  std::optional<TextEdit> replace(StringRef Old, std::string New) const;

  const Repair &Fix;
  const LexedFile &Around;
  StringRef Whole, Text;
  std::vector<StringRef> Code;
};

} // namespace

/// Whether the call is written out whole, with Part in no inner parentheses. A
/// macro that is given only a piece of it may use that piece in other ways too.
bool Editor::isPlainlyInCall(StringRef Part) const {
  StringRef CallText = Whole.substr(Fix.Call.Offset, Fix.Call.Length);
  if (Fix.Call.File != Fix.Where.File || Part.begin() < CallText.begin() ||
      Part.end() > CallText.end())
    return false;
  const std::vector<StringRef> Call = tokenize(CallText);
  Tokens List = Tokens(Call).drop_until([](StringRef T) { return T == "("; });
  if (List.empty() || bracketed(List, "(", ")") != List.size() ||
      is_contained(Tokens(Call).drop_back(List.size()), ","))
    return false;
  const char *Start =
      Fix.Kind == Repair::ReplaceWord ? Part.begin() : Text.begin();
  return upToOpenBracket(List.take_while([&](StringRef T) {
           return T.begin() < Start;
         })).size() <= 1;
}

std::optional<TextEdit> Editor::replace(StringRef Old, std::string New) const {
  if (!isPlainlyInCall(Old))
    return std::nullopt;
  const StringRef Skipped = Text.take_front(Old.begin() - Text.begin());
  const size_t LineEnd = Skipped.find_last_of("\r\n");
  Location Where = Fix.Where;
  Where.Line += Skipped.count('\n');
  Where.Column = LineEnd == Skipped.npos ? Where.Column + Skipped.size()
                                         : Skipped.size() - LineEnd;
  Where.Offset += Skipped.size();
  Where.Length = Old.size();
  return TextEdit{Where, New, formatv("replace '{0}' with '{1}'", Old, New)};
}

std::optional<TextEdit> Editor::replaceWord() const {
  if (count(Code, Fix.From) != 1)
    return std::nullopt;
  // `free` has no result, and CUDA's releases have one.
  if (((Fix.From == "free" || Fix.To == "free") &&
       !Around.isWholeStatement(Text)) ||
      Around.mayDeclare(Fix.To, Text.begin()))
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

std::optional<TextEdit> Editor::nameSymbol() const {
  Tokens Operand = withoutCasts(Code);
  if (Operand.empty() || Operand.front() != "&")
    return std::nullopt;
  Tokens Name = withoutCasts(Operand.drop_front());
  if (Name.empty() ||
      !all_of(Name, [](StringRef T) { return isName(T) || T == "::"; }))
    return std::nullopt;
  return replace(Text, spanOf(Name).str());
}

std::optional<TextEdit> Editor::unquote() const {
  if (Fix.To.empty() || Text != '"' + Fix.To + '"' ||
      Around.mayDeclare(Fix.To, Text.begin()))
    return std::nullopt;
  return replace(Text, Fix.To);
}

std::optional<TextEdit> Editor::edit() const {
  switch (Fix.Kind) {
  case Repair::None:
    break;
  case Repair::ReplaceWord:
    return replaceWord();
  case Repair::AddAddressOf:
    return addAddressOf();
  case Repair::RemoveAddressOf:
    return removeAddressOf();
  case Repair::NameSymbol:
    return nameSymbol();
  case Repair::Unquote:
    return unquote();
  }
  return std::nullopt;
}

std::optional<TextEdit> Repairer::editFor(const Finding &F) {
  if (F.Fix.Kind == Repair::None)
    return std::nullopt;
  const std::string &Path = F.Fix.Where.File;
  const LexedFile &Around =
      Lexed.try_emplace(Path, Files.text(Path)).first->second;
  std::optional<TextEdit> Edit = Editor(F.Fix, Files, Around).edit();
  if (Edit && !Variants)
    Variants.emplace(Files, Paths);
  return Edit && !Variants->mayDiffer(F) ? Edit : std::nullopt;
}

} // namespace cuptr::report
