// LLVM's TokenizeGNUCommandLine knows no operators, and unlike a shell it drops
// a backslash between quotes.
#include "checker/frontend/command/ShellWords.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuptr::frontend {
namespace {

class ShellLexer {
public:
  explicit ShellLexer(StringRef Command) : Rest(Command) {}
  std::vector<ShellWord> run();

private:
  bool skipRedirection();
  ShellWord readWord();
  void readDoubleQuoted(ShellWord &Word);
  /// Takes one character, or a whole substitution.
  void readCharacter(ShellWord &Word);
  void take(ShellWord &Word, size_t Count) {
    Word.Text += Rest.take_front(Count);
    Rest = Rest.substr(Count);
  }

  StringRef Rest;
  unsigned Subshells = 0;
};

} // namespace

static bool startsExpansion(StringRef Text) {
  return Text.starts_with("`") ||
         (Text.consume_front("$") && !Text.empty() &&
          (isAlnum(Text[0]) || StringRef("_{(@*").contains(Text[0])));
}

/// The length of the `$(...)` that Text starts with.
static size_t substitutionLength(StringRef Text) {
  int Depth = 0;
  for (size_t At = 1; At < Text.size(); ++At) {
    Depth += (Text[At] == '(') - (Text[At] == ')');
    if (Depth == 0)
      return At + 1;
  }
  return Text.size();
}

void ShellLexer::readCharacter(ShellWord &Word) {
  if (startsExpansion(Rest))
    Word.Is = ShellWord::Expanded;
  if (Rest.starts_with("$("))
    take(Word, substitutionLength(Rest));
  else if (Rest.starts_with("`"))
    take(Word, std::min(Rest.find('`', 1), Rest.size()) + 1);
  else
    take(Word, 1);
}

void ShellLexer::readDoubleQuoted(ShellWord &Word) {
  while (!Rest.consume_front("\"")) {
    if (Rest.empty()) {
      Word.Is = ShellWord::Unfinished;
      return;
    }
    if (Rest.consume_front("\\\n"))
      continue;
    if (Rest.size() > 1 && Rest[0] == '\\' &&
        StringRef("\"\\$`").contains(Rest[1])) {
      Rest = Rest.drop_front();
      take(Word, 1);
    } else {
      readCharacter(Word);
    }
  }
}

/// Databases often leave `-DF(x)=x` and `-DH=<a.h>` unquoted, so inside a word
/// these brackets are no operators.
ShellWord ShellLexer::readWord() {
  ShellWord Word;
  while (!Rest.empty() && !isSpace(Rest[0]) &&
         !StringRef(";&|").contains(Rest[0])) {
    if (Rest[0] == ')' && Subshells > 0 &&
        count(Word.Text, '(') <= count(Word.Text, ')'))
      break;
    if (Rest.consume_front("\\\n"))
      continue;
    if (Rest.consume_front("\\")) {
      take(Word, 1);
    } else if (Rest.consume_front("'")) {
      take(Word, Rest.find('\''));
      if (!Rest.consume_front("'"))
        Word.Is = ShellWord::Unfinished;
    } else if (Rest.consume_front("\"")) {
      readDoubleQuoted(Word);
    } else {
      readCharacter(Word);
    }
  }
  return Word;
}

bool ShellLexer::skipRedirection() {
  StringRef After =
      Rest.starts_with("&>") ? Rest.drop_front() : Rest.drop_while(isDigit);
  if (!After.starts_with(">") && !After.starts_with("<"))
    return false;
  Rest = After.ltrim("<>&|").ltrim(" \t");
  readWord();
  return true;
}

std::vector<ShellWord> ShellLexer::run() {
  std::vector<ShellWord> Words;
  while (!(Rest = Rest.ltrim(" \t\r\v\f")).empty()) {
    const bool StartsCommand = Words.empty() ||
                               Words.back().Is == ShellWord::Separator ||
                               Words.back().Is == ShellWord::OpenSubshell;
    if (Rest.consume_front("\\\n") || skipRedirection())
      continue;
    if (Rest.starts_with("#")) {
      Rest = Rest.substr(Rest.find('\n'));
    } else if (StringRef(";&|\n").contains(Rest[0])) {
      Rest = Rest.drop_front();
      Words.push_back({"", ShellWord::Separator});
    } else if (StartsCommand && Rest.consume_front("(")) {
      ++Subshells;
      Words.push_back({"", ShellWord::OpenSubshell});
    } else if (Subshells > 0 && Rest.consume_front(")")) {
      --Subshells;
      Words.push_back({"", ShellWord::CloseSubshell});
    } else {
      Words.push_back(readWord());
    }
  }
  return Words;
}

std::vector<ShellWord> splitShellCommand(StringRef Command) {
  return ShellLexer(Command).run();
}

std::vector<ShellWord> asShellWords(ArrayRef<std::string> Arguments) {
  std::vector<ShellWord> Words;
  for (const std::string &Argument : Arguments)
    if (is_contained({"&&", "||", ";", "|"}, Argument))
      Words.push_back({"", ShellWord::Separator});
    else
      Words.push_back({Argument, startsExpansion(Argument)
                                     ? ShellWord::Expanded
                                     : ShellWord::Literal});
  return Words;
}

} // namespace cuptr::frontend
