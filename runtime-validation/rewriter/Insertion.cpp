#include "runtime-validation/rewriter/Insertion.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuptr::validation {

std::string insertInto(StringRef Text, std::vector<Insertion> Insertions) {
  // Outermost first. An empty stretch is a statement, and precedes them all.
  stable_sort(Insertions, [](const Insertion &A, const Insertion &B) {
    return std::tuple(A.Begin, A.End > A.Begin, B.End, B.Depth) <
           std::tuple(B.Begin, B.End > B.Begin, A.End, A.Depth);
  });
  std::string Result;
  size_t Copied = 0;
  std::vector<const Insertion *> Open;
  auto AdvanceTo = [&](size_t Offset) {
    for (; !Open.empty() && Open.back()->End <= Offset; Open.pop_back()) {
      Result += Text.slice(Copied, Open.back()->End);
      Result += Open.back()->After;
      Copied = Open.back()->End;
    }
    Result += Text.slice(Copied, Offset);
    Copied = Offset;
  };
  for (const Insertion &Next : Insertions) {
    AdvanceTo(Next.Begin);
    // `return*p` must not become one word with its probe.
    if (!Result.empty() && (isAlnum(Result.back()) || Result.back() == '_'))
      Result += ' ';
    Result += Next.Before;
    Open.push_back(&Next);
  }
  AdvanceTo(Text.size());
  return Result;
}

} // namespace cuptr::validation
