#include "checker/report/fix/LexedFile.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::report {

/// Whether the last token of Code seems to be declared there.
static bool endsInDeclarator(Tokens Code) {
  do
    Code = Code.drop_back();
  while (!Code.empty() && is_contained({"*", "&", "&&"}, Code.back()));
  return !Code.empty() && (isName(Code.back()) || Code.back() == ">") &&
         !is_contained({"return", "else", "do", "case", "sizeof"}, Code.back());
}

LexedFile::LexedFile(StringRef Text) : Code(tokenize(Text)) {
  llvm::erase_if(Code, isDirective);
  unsigned Innermost = NoBracket, Declaration = 0;
  for (auto [Index, Token] : enumerate(Code)) {
    Open.push_back(Innermost);
    Outermost.push_back(Declaration);
    if (is_contained({"(", "[", "{"}, Token))
      Innermost = Index;
    else if (Innermost != NoBracket && is_contained({")", "]", "}"}, Token))
      Innermost = Open[Innermost];
    if (Innermost == NoBracket)
      Declaration += Token == ";" || Token == "}";
    else if (isName(Token) &&
             (endsInDeclarator(Tokens(Code).take_front(Index + 1)) ||
              (Index + 1 < Code.size() && Code[Index + 1] == "=")))
      Declarations[Token].push_back(Declaration);
  }
}

unsigned LexedFile::indexAt(const char *Place) const {
  return partition_point(Code, [&](StringRef T) { return T.begin() < Place; }) -
         Code.begin();
}

bool LexedFile::isWholeStatement(StringRef Expression) const {
  const unsigned First = indexAt(Expression.begin());
  const unsigned After = indexAt(Expression.end());
  if (After == Code.size() || Code[After] != ";")
    return false;
  // The head of a `for` and a statement expression use their statements'
  // values.
  const unsigned Block = Open[First];
  if (Block == NoBracket || Block == 0 || Code[Block] != "{" ||
      Code[Block - 1] == "(")
    return false;
  if (Code[First - 1] != ")")
    return is_contained({";", "{", "}", "else", "do"}, Code[First - 1]);
  const unsigned Head = Open[First - 1];
  return Head != NoBracket && Head > 0 &&
         (is_contained({"if", "constexpr", "for", "while"}, Code[Head - 1]) ||
          (Head + 3 == First && Code[Head + 1] == "void"));
}

bool LexedFile::mayDeclare(StringRef Name, const char *Place) const {
  const unsigned Index = indexAt(Place);
  const auto Found = Declarations.find(Name);
  return Index == Code.size() ||
         (Found != Declarations.end() &&
          binary_search(Found->second, Outermost[Index]));
}

} // namespace cuptr::report
