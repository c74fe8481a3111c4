#include "checker/report/slice/Mentions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace cuptr::report {
namespace {

/// The statement itself, or one pair of brackets in it.
struct Level {
  StringRef Callee;
  bool MayDeclare = false, HasDeclared = false;
  /// These hold up to the next comma.
  bool InValue = false, InAddress = false;
};

} // namespace

static bool startsExpression(StringRef Token) {
  return is_contained({"return", "else", "do", "case", "goto", "new", "delete",
                       "throw", "sizeof", "if", "while", "for", "switch"},
                      Token);
}

static StringRef firstOf(Tokens Code) { return Code.empty() ? "" : Code[0]; }
static StringRef lastOf(Tokens Code) { return Code.empty() ? "" : Code.back(); }

/// Whether a name between Before and Next is being declared.
static bool isDeclarator(Tokens Before, StringRef Next, const Level &In) {
  if (!In.MayDeclare || In.InValue ||
      !is_contained({"", "=", "[", "(", ")", ",", ":"}, Next))
    return false;
  while (is_contained({"*", "&", "&&"}, lastOf(Before)))
    Before = Before.drop_back();
  const StringRef Last = lastOf(Before);
  return Last == "," ? In.HasDeclared
                     : Last == ">" || (!Last.empty() && isName(Last) &&
                                       !startsExpression(Last));
}

static Tokens afterSubscripts(Tokens Code) {
  while (const size_t Subscript = bracketed(Code, "[", "]"))
    Code = Code.drop_front(Subscript);
  return Code;
}

static Mention mentionAt(Tokens Code, size_t Index, const Level &In) {
  const Tokens Before = Code.take_front(Index);
  const StringRef Next = firstOf(Code.drop_front(Index + 1));
  const Tokens After = afterSubscripts(Code.drop_front(Index + 1));
  const bool HasMember = is_contained({".", "->"}, firstOf(After));
  Mention M{Code[Index], In.Callee};
  M.IsMember = is_contained({".", "->"}, lastOf(Before));
  M.IsCalled = Next == "(";
  M.IsDeclared = isDeclarator(Before, Next, In);
  M.IsAssigned = is_contained({"=", "+=", "-=", "|=", "&="}, firstOf(After));
  M.IsExposed =
      In.InAddress || (HasMember && After.size() > 2 && After[2] == "(");
  M.IsCopied = In.InValue && In.Callee.empty() && !HasMember &&
               !is_contained({"[", "("}, Next) &&
               !is_contained({"*", "["}, lastOf(Before));
  return M;
}

std::vector<Mention> mentionsIn(Tokens Code, bool InFunction) {
  std::vector<Mention> Result;
  SmallVector<Level> Levels = {{.MayDeclare = true}};
  for (auto [Index, Token] : enumerate(Code)) {
    const StringRef Last = lastOf(Code.take_front(Index));
    Level &In = Levels.back();
    if (Token == "(" || Token == "[") {
      const bool IsCall = Token == "(" && !Last.empty() && isName(Last) &&
                          !startsExpression(Last);
      Levels.push_back({.Callee = IsCall ? Last : In.Callee,
                        .MayDeclare = InFunction ? Last == "for" : !In.InValue,
                        .InValue = In.InValue});
    } else if (Token == ")" || Token == "]") {
      if (Levels.size() > 1)
        Levels.pop_back();
    } else if (Token == ",") {
      In.InAddress = false;
      In.InValue &= Levels.size() > 1;
    } else if (Token == "return") {
      Result.push_back({Token});
      In.InValue = true;
    } else if (Token == "=") {
      In.InValue = true;
    } else if (Token == "&") {
      In.InAddress = true;
    } else if (isName(Token)) {
      Mention &M = Result.emplace_back(mentionAt(Code, Index, In));
      // Constructors, enumerators and `} Name;` have no type in front.
      if (!InFunction && Levels.size() == 1 && !In.InValue)
        M.IsDeclared |= is_contained({"", "=", "(", ","},
                                     firstOf(Code.drop_front(Index + 1)));
      M.IsParameter = M.IsDeclared && !InFunction && Levels.size() > 1;
      In.HasDeclared |= M.IsDeclared && Levels.size() == 1;
    }
  }
  return Result;
}

} // namespace cuptr::report
