#include "checker/scan/recipes/RecipeReader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuptr::scan {

/// An origin is its index between these.
constexpr char OriginStart = '\x02', OriginEnd = '\x03';

/// Removes the origins that Text starts with, and returns the last.
static StringRef consumeOrigins(StringRef &Text) {
  StringRef Last;
  while (Text.starts_with(OriginStart)) {
    Last = Text.take_front(std::min(Text.find(OriginEnd), Text.size() - 1) + 1);
    Text = Text.drop_front(Last.size());
  }
  return Last;
}

std::string plain(StringRef Text) {
  std::string Result;
  for (consumeOrigins(Text); !Text.empty(); consumeOrigins(Text)) {
    const StringRef Part = Text.take_front(Text.find(OriginStart));
    Result += Part;
    Text = Text.drop_front(Part.size());
  }
  return Result;
}

StringRef lastOrigin(StringRef Text) {
  Text = Text.substr(Text.rfind(OriginStart));
  return consumeOrigins(Text);
}

bool isCudaSwitch(StringRef Name) {
  static const Regex Switch(
      "^([a-z0-9]+_)?((use|with|enable|build|have|has|force)_?)?(cuda|gpu)"
      "(_(enabled?|support|found))?$",
      Regex::IgnoreCase);
  static const Regex Opposite("^(no|not|disable|without|skip|debug|emulate)_",
                              Regex::IgnoreCase);
  // This is asked of every variable, and matching is slow.
  if (!Name.contains_insensitive("cuda") && !Name.contains_insensitive("gpu"))
    return false;
  return Switch.match(Name) && !Opposite.match(Name);
}

void Branches::otherwise(Truth Condition) {
  if (Open.empty())
    return;
  Branch &Last = Open.back();
  Last = {std::min(!Last.AnyTaken, Condition),
          std::max(Last.AnyTaken, Condition)};
}

void Branches::close() {
  if (!Open.empty())
    Open.pop_back();
}

Truth Branches::reached() const {
  Truth All = Truth::Yes;
  for (const Branch &Next : Open)
    All = std::min(All, Next.Taken);
  return All;
}

std::string RecipeReader::load(StringRef Path) {
  constexpr size_t CostOfFile = 1 << 12;
  if (!is_contained(Result.Files, Path))
    Result.Files.push_back(Path.str());
  std::string Text = spend(CostOfFile) ? textOrEmpty(Path) : "";
  std::erase_if(Text, [](char C) {
    return C == '\r' || (C >= Unknown[0] && C <= OriginEnd);
  });
  return spend(Text.size()) ? Text : "";
}

std::string RecipeReader::origin(StringRef File, unsigned Line) {
  if (Origins.empty() || Origins.back().Line != Line ||
      Origins.back().File != File)
    Origins.push_back({"", File.str(), Line});
  return OriginStart + utostr(Origins.size() - 1) + OriginEnd;
}

bool RecipeReader::spend(size_t Work) {
  WorkLeft -= std::min(Work, WorkLeft);
  return WorkLeft > 0;
}

void RecipeReader::doubt(StringRef Text) {
  static const Regex Macro("^(-D[A-Za-z_][A-Za-z0-9_]*|[A-Z_][A-Z0-9_]+)$");
  const std::string Plain = plain(Text);
  SmallVector<StringRef> Words;
  SplitString(Plain, Words, " \t\"';,=");
  for (StringRef Word : Words)
    if (Macro.match(Word))
      Result.Undecided.emplace(Word.substr(Word.starts_with("-D") ? 2 : 0));
}

std::string RecipeReader::prefixed(StringRef Prefix, StringRef Word) {
  const StringRef Origin = consumeOrigins(Word);
  return (Origin + Prefix + Word).str();
}

std::vector<std::string> RecipeReader::shellWords(StringRef Text) {
  std::vector<std::string> Words;
  StringRef Origin;
  bool InWord = false;
  char Quote = 0;
  while (true) {
    if (const StringRef Newer = consumeOrigins(Text); !Newer.empty())
      Origin = Newer;
    if (Text.empty())
      return Words;
    char C = Text.front();
    Text = Text.drop_front();
    if (!Quote && (isSpace(C) || C == ';')) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.push_back(Origin.str());
    if (C == '`') {
      Text = Text.split('`').second;
      C = Unknown[0];
    } else if (C == '\\' && Quote != '\'' && !Text.empty() &&
               Text.front() != OriginStart) {
      C = Text.front();
      Text = Text.drop_front();
    } else if (Quote ? C == Quote : C == '"' || C == '\'') {
      Quote = Quote ? '\0' : C;
      continue;
    }
    Words.back() += C;
  }
}

/// The flag for `NAME` or `NAME=value`, or nothing if that is not known.
static std::string definition(std::string Text) {
  static const Regex Form(
      "^[A-Za-z_][A-Za-z0-9_]*(\\([A-Za-z0-9_, ]*\\))?(=|$)");
  // What a string says, such as a version from git, changes no code.
  if (const StringRef Value = StringRef(Text).split('=').second;
      !isKnown(Value) && Value.starts_with("\"") && Value.ends_with("\""))
    Text = StringRef(Text).split('=').first.str() + "=\"\"";
  if (!isKnown(Text) || !Form.match(Text))
    return "";
  std::string Flag = "-D";
  for (const char C : Text) {
    if (C == ',' || C == '\\')
      Flag += '\\';
    Flag += C;
  }
  return Flag;
}

/// Word, and Next if that is its value, as one flag. Empty if it is of no use.
static std::string flagFor(StringRef Word, StringRef Next, StringRef Dir) {
  static const Regex Feature(
      "^(--?(expt-)?(extended-lambda|relaxed-constexpr)|-rdc=true|-dc|"
      "--relocatable-device-code=true|-m(avx[0-9a-z]*|sse[0-9.]*|ssse3|fma|"
      "f16c|bmi2?|popcnt|aes)|-U[A-Za-z_0-9]+)$");
  if (Word.starts_with("-") && Feature.match(Word))
    return Word.str();
  auto ValueOf = [&](StringRef Name) -> std::optional<StringRef> {
    StringRef Rest = Word;
    if (!Rest.consume_front(Name))
      return std::nullopt;
    Rest.consume_front("=");
    return Rest.empty() ? Next : Rest;
  };
  if (const auto Macro = ValueOf("-D"))
    return definition(Macro->str());
  for (const StringRef Name : {"-std", "--std", "--default-stream"})
    if (const auto Value = ValueOf(Name))
      return isKnown(*Value)
                 ? ((Name == "--std" ? "-std" : Name) + "=" + *Value).str()
                 : "";
  for (const StringRef Name : {"-I", "-isystem", "-include"})
    if (const auto Path = ValueOf(Name)) {
      const std::string Real = realPath(*Path, Dir);
      return !Path->empty() && isKnown(*Path) && !Path->starts_with("-") &&
                     !StringRef(Real).contains(',') && sys::fs::exists(Real)
                 ? (Name + (Name == "-I" ? "" : "=") + Real).str()
                 : "";
    }
  return "";
}

std::vector<StatedFlag> RecipeReader::flagsIn(ArrayRef<std::string> Words,
                                              StringRef Dir,
                                              FileKind For) const {
  std::vector<StatedFlag> Flags;
  for (auto [Index, Marked] : enumerate(Words)) {
    StringRef Rest = Marked;
    size_t Origin = 0;
    if (consumeOrigins(Rest).substr(1).consumeInteger(10, Origin) ||
        Origin >= Origins.size())
      continue;
    const std::string Word = plain(Rest);
    const std::string Before = Index ? plain(Words[Index - 1]) : "";
    SmallVector<StringRef> Parts = {Word};
    if (StringRef List = Word; List.consume_front("-Xcompiler=") ||
                               Before == "-Xcompiler" ||
                               Before == "--compiler-options") {
      Parts.clear();
      SplitString(List, Parts, ", ");
    }
    for (const StringRef Part : Parts)
      if (std::string Text = flagFor(
              Part, Index + 1 < Words.size() ? plain(Words[Index + 1]) : "",
              Dir);
          !Text.empty())
        Flags.push_back(
            {std::move(Text), Origins[Origin].File, Origins[Origin].Line, For});
  }
  return Flags;
}

} // namespace cuptr::scan
