// Splits text into Statements, and notes the #if branch that each is in.

#include "checker/report/slice/Statements.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::report {

/// The tokens after the `#`. Those of a macro's own `#x` are taken apart too.
static std::vector<StringRef> wordsOf(StringRef Directive) {
  std::vector<StringRef> Words;
  for (StringRef Rest = Directive; Rest.starts_with("#");) {
    append_range(Words, tokenize(Rest.ltrim('#')));
    Rest = !Words.empty() && Words.back().starts_with("#") ? Words.back() : "";
    if (!Rest.empty())
      Words.pop_back();
  }
  return Words;
}

/// `#ifndef X`, `#define X` and the matching `#endif` are all that a guarded
/// header has around its code, but for `#pragma` and `#include`.
static const char *findIncludeGuard(Tokens Code) {
  auto IsPlain = [](StringRef Token) {
    const std::vector<StringRef> Words = wordsOf(Token);
    return !Words.empty() && is_contained({"pragma", "include"}, Words[0]);
  };
  Code = Code.drop_while(IsPlain);
  if (Code.size() < 4)
    return nullptr;
  const std::vector<StringRef> Test = wordsOf(Code[0]),
                               Define = wordsOf(Code[1]);
  if (Define.size() < 2 || Define[0] != "define" ||
      !is_contained(Test, Define[1]) ||
      !(Test[0] == "ifndef" || is_contained(Test, "!")))
    return nullptr;
  int Depth = 0;
  for (const StringRef &Token : Code) {
    const std::vector<StringRef> Words = wordsOf(Token);
    const StringRef Name = Words.empty() ? "" : Words[0];
    Depth += Name.starts_with("if") - (Name == "endif");
    if (Depth == 0 || (Depth == 1 && Name.starts_with("el")))
      return Depth == 0 && &Token == &Code.back() ? Code[0].data() : nullptr;
  }
  return nullptr;
}

static Condition conditionOf(Tokens Words) {
  const StringRef Directive = Words.consume_front();
  if (Directive.ends_with("def"))
    return {"defined" + join(Words, ""), !Directive.ends_with("ndef")};
  std::vector<StringRef> Bare;
  copy_if(Words, std::back_inserter(Bare),
          [](StringRef Word) { return Word != "(" && Word != ")"; });
  Tokens Operand = Bare;
  const bool IsNegated = !Operand.empty() && Operand.front() == "!";
  Operand = Operand.drop_front(IsNegated);
  if (all_of(Operand, isName))
    return {join(Operand, ""), !IsNegated};
  return {join(Words, "")};
}

static bool namesType(Tokens Code) {
  return any_of(Code, [](StringRef Token) {
    return is_contained({"struct", "class", "union", "enum", "namespace"},
                        Token);
  });
}

static bool isFunctionHead(Tokens Code) {
  return is_contained(Code, "(") &&
         (!namesType(Code) ||
          is_contained({")", "const", "noexcept", "override"}, Code.back()));
}

static Statement::Role roleOf(Tokens Code, bool IsHead) {
  if (is_contained(Code, "typedef") || is_contained(Code, "using") ||
      (IsHead && namesType(Code) && !isFunctionHead(Code)))
    return Statement::Type;
  const auto Brackets = std::ranges::adjacent_find(
      Code, [](StringRef A, StringRef B) { return A == "<<" && B == "<"; });
  return Brackets == Code.end() ? Statement::Code : Statement::Launch;
}

/// Splits one file, or one piece of removed text, into statements.
class Statements::Reader {
public:
  Reader(Statements &Index, StringRef Path) : Index(Index), Path(Path) {}

  void read(StringRef Text, ArrayRef<Removal> Removals);

private:
  /// An #if that has not reached its #endif.
  struct Choice {
    const Condition *Outer;
    /// Each branch starts in the same block, whatever the one before it opened.
    Statement *Block;
  };

  Statement &add(Statement::Role Is, StringRef Text);
  Statement &endStatement(StringRef Terminator);
  void readToken(StringRef Token);
  void readMacro(StringRef Text, Tokens Words);
  void readConditional(StringRef Text, Tokens Words);
  void readDirective(StringRef Text);
  void readRemoval(const Removal &Gone) const;
  void markDetour(const Statement &S) {
    if (S.isInFunction())
      Index.Detours[S.Scope].push_back(&S);
  }

  Statements &Index;
  StringRef Path;
  const char *IncludeGuard = nullptr;
  const DenseSet<StringRef> *Successors = nullptr;
  std::vector<StringRef> Pending;
  const Condition *PendingUnder = nullptr;
  bool IsInterrupted = false;
  Statement *Block = nullptr, *Previous = nullptr;
  DenseMap<const Statement *, Statement *> OuterBlocks;
  const Condition *Under = nullptr;
  std::vector<Choice> Choices;
};

Statement &Statements::Reader::add(Statement::Role Is, StringRef Text) {
  Statement &S = Index.All.emplace_back(Statement{Is, Path, Text});
  S.Parent = Block;
  S.Scope = Block ? Block->Scope : nullptr;
  S.Under = Under;
  S.Successors = Successors;
  if (Block)
    Block->Body.push_back(&S);
  return S;
}

Statement &Statements::Reader::endStatement(StringRef Terminator) {
  const StringRef First = Pending.empty() ? Terminator : Pending.front();
  const bool IsHead = Terminator == "{";
  Statement &S = add(roleOf(Pending, IsHead),
                     {First.begin(), size_t(Terminator.end() - First.begin())});
  S.IsInterrupted = IsInterrupted;
  if (!Pending.empty())
    S.Under = PendingUnder;
  // The rest of `if (c) a; else b;`, or of `T() : x{1}, y{2} {}`.
  if (Previous && (First == "else" ||
                   (IsHead && is_contained({",", "{"}, First) && !S.Scope))) {
    S.Parent = Previous;
    S.Scope = Previous->Scope;
    Previous->Body.push_back(&S);
  }
  S.Mentions = mentionsIn(Pending, /*InFunction=*/S.Scope);
  if (!S.Scope && isFunctionHead(Pending))
    S.Scope = &S;
  if (!S.jump().empty() || (Successors && First == "else"))
    markDetour(S);
  if (!Successors)
    Index.Files[Path].InOrder.push_back(&S);
  Pending.clear();
  IsInterrupted = false;
  Previous = &S;
  return S;
}

void Statements::Reader::readToken(StringRef Token) {
  if (isDirective(Token)) {
    readDirective(Token);
  } else if (Token == "{") {
    Statement &Head = endStatement(Token);
    OuterBlocks[&Head] = std::exchange(Block, &Head);
    Previous = nullptr;
  } else if (Token == ";" || Token == "}") {
    if (!Pending.empty())
      endStatement(Token);
    if (auto Outer = OuterBlocks.find(Block);
        Token == "}" && Outer != OuterBlocks.end())
      Previous = std::exchange(Block, Outer->second);
  } else {
    if (Pending.empty())
      PendingUnder = Under;
    Pending.push_back(Token);
  }
}

void Statements::Reader::readMacro(StringRef Text, Tokens Words) {
  Statement &S = add(Statement::Macro, Text);
  S.Scope = &S;
  const StringRef Name = Words.consume_front();
  const bool HasParameters = !Words.empty() && Words[0].begin() == Name.end();
  const size_t List = HasParameters ? bracketed(Words, "(", ")") : 0;
  S.Mentions = mentionsIn(Words.drop_front(List), /*InFunction=*/true);
  for (const StringRef Word : Words.take_front(List))
    Index.Locals.insert({&S, Word});
  for (Mention &M : S.Mentions)
    M.IsParameter = std::exchange(M.IsDeclared, false);
  S.Mentions.insert(S.Mentions.begin(), {.Name = Name, .IsDeclared = true});
}

void Statements::Reader::readConditional(StringRef Text, Tokens Words) {
  IsInterrupted |= !Pending.empty();
  Statement &S = add(Statement::Conditional, Text);
  for (const StringRef Word : make_filter_range(Words.drop_front(), isName))
    S.Mentions.push_back({Word});
  auto Enter = [&](Condition Next) {
    Under = &Index.Conditions.emplace_back(std::move(Next));
  };
  const StringRef Name = Words.front();
  if (Successors) {
    markDetour(S);
    return;
  }
  if (Name.starts_with("if")) {
    Choices.push_back({Under, Block});
    if (Text.data() == IncludeGuard)
      return;
  } else if (Choices.empty() || !Under) {
    return;
  } else if (Name == "endif") {
    Under = Choices.back().Outer;
    Choices.pop_back();
    return;
  } else {
    Block = Choices.back().Block;
    Enter({Under->Test, !Under->Holds, Under->Directive, Under->Outer});
    if (Name == "else")
      return;
  }
  Condition Next = conditionOf(Words);
  Enter({Next.Test, Next.Holds, &S, Under});
  markDetour(S);
}

void Statements::Reader::readDirective(StringRef Text) {
  const std::vector<StringRef> Words = wordsOf(Text);
  if (Words.empty())
    return;
  const StringRef Name = Words[0];
  if (Name.starts_with("if") || Name.starts_with("el") || Name == "endif") {
    readConditional(Text, Words);
  } else if (Words.size() > 1 && (Name == "define" || Name == "undef")) {
    readMacro(Text, Tokens(Words).drop_front());
  } else if (Words.size() > 1 && Name == "include") {
    IsInterrupted |= !Pending.empty();
    Statement &S = add(Statement::Include, Text);
    const StringRef Spelling =
        Text.drop_until([](char C) { return C == '"' || C == '<'; })
            .substr(1)
            .take_until([](char C) { return C == '"' || C == '>'; });
    Index.Includes[sys::path::filename(Spelling, sys::path::Style::windows)]
        .push_back(&S);
    markDetour(S);
  }
}

void Statements::Reader::readRemoval(const Removal &Gone) const {
  const std::vector<StringRef> Old = tokenize(Gone.Text),
                               New = tokenize(Gone.ReplacedBy);
  if (Old == New)
    return;
  DenseSet<StringRef> &Names = Index.Successors.emplace_back();
  for (const StringRef Token : New)
    Names.insert_range(isDirective(Token) ? wordsOf(Token)
                                          : std::vector{Token});
  Reader Piece(Index, Path);
  Piece.Successors = &Names;
  Piece.Block = Block;
  Piece.Under = Under;
  for (const StringRef Token : Old)
    Piece.readToken(Token);
  // A lone `if (c)` or `} else {` decided whether the code after it ran.
  auto MarkIfControl = [&](const Statement &S) {
    if (is_contained({"if", "for", "while", "switch", "case", "default"},
                     S.firstWord()))
      Piece.markDetour(S);
  };
  if (!Piece.Pending.empty())
    MarkIfControl(Piece.endStatement(Piece.Pending.back()));
  for (; Piece.Block != Block; Piece.Block = Piece.OuterBlocks[Piece.Block])
    MarkIfControl(*Piece.Block);
}

void Statements::Reader::read(StringRef Text, ArrayRef<Removal> Removals) {
  const std::vector<StringRef> Code = tokenize(Text);
  if (!isSource(fileKind(Path)))
    IncludeGuard = findIncludeGuard(Code);
  for (const StringRef Token : Code) {
    while (!Removals.empty() &&
           Removals[0].Offset <= Token.begin() - Text.begin())
      readRemoval(Removals.consume_front());
    readToken(Token);
  }
  if (!Pending.empty())
    endStatement(Pending.back());
  for (const Removal &Gone : Removals)
    readRemoval(Gone);
}

void Statements::read(StringRef Path, StringRef Text,
                      ArrayRef<Removal> Removals) {
  Reader(*this, Path).read(Text, Removals);
}

} // namespace cuptr::report
