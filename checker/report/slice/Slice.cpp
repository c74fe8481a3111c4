#include "checker/report/slice/Slice.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::report {

static bool isKernel(const Statement &S) {
  return any_of(S.Mentions,
                [](const Mention &M) { return M.Name == "__global__"; });
}

void SliceSearch::push(Entity E, Kind K) {
  const Node N(E, K);
  HasFound |= Leading.contains(N);
  if (Seen.insert(N).second)
    Queue.emplace_back(N, Current);
}

void SliceSearch::reach(const Statement &S, Kind K, StringRef Through) {
  const Step Next = Ask(S, Through);
  HasFound |= Next == Found;
  if (Next == Follow)
    push({&S, ""}, K);
}

/// Whether the project declares Name, as opposed to a library or the language.
bool SliceSearch::isDeclared(StringRef Name) {
  const auto [Entry, IsNew] = Declared.try_emplace(Name);
  if (IsNew)
    Entry->second = any_of(Code.usesOf({nullptr, Name}),
                           [](const Use &U) { return U.How->IsDeclared; });
  return Entry->second;
}

void SliceSearch::visitStatement(const Statement &S, Kind K) {
  // A function's head declares the function, which would bring in all its body.
  for (const Mention &M : S.Mentions)
    if (!M.IsDeclared || S.Scope != &S)
      push(Code.entityOf(S, M), Name);
  if (S.Parent && S.isInFunction())
    reach(*S.Parent, Alone);
  for (const Condition *C = S.Under; C; C = C->Outer)
    push({C->Directive, ""}, Alone);
  if (K == WithBody)
    for (const Statement *Inner : S.Body)
      reach(*Inner, WithBody);
}

/// After `a = b`, what is done to one pointer is done to the other.
void SliceSearch::followCopies(const Use &U) {
  for (const Mention &Other : U.In->Mentions)
    if ((U.How->IsAssigned && Other.IsCopied) ||
        (U.How->IsCopied && Other.IsAssigned))
      push(Code.entityOf(*U.In, Other), Operand);
}

void SliceSearch::visitName(Entity E, bool IsOperand) {
  const auto [Scope, Spelling] = E;
  const ArrayRef<Use> Uses = Code.usesOf(E);
  const bool HasDeclaration = Scope || isDeclared(Spelling);
  auto ShowsVariable = [&](const Use &U) {
    const Mention &M = *U.How;
    // A write gives away one whose declaration is a macro, or too intricate.
    return !M.IsCalled && U.In->Is == Statement::Code &&
           (HasDeclaration ? M.IsDeclared
                           : !M.IsMember && (M.IsAssigned || M.IsExposed));
  };
  const bool IsVariable = Scope || any_of(Uses, ShowsVariable);
  if (!HasDeclaration && !IsVariable)
    return;
  for (const Use &U : Uses) {
    const Mention &M = *U.How;
    // The project's own function or macro may take it by reference.
    const bool MayWrite = M.IsAssigned || M.IsExposed || M.IsCalled ||
                          (!M.PassedTo.empty() && isDeclared(M.PassedTo));
    const bool IsLaunch = U.In->Is == Statement::Launch;
    // What a kernel does to a finding is in the finding's trace.
    if (M.IsParameter || (M.IsDeclared && isKernel(*U.In)))
      reach(*U.In, Alone, Spelling);
    else if (M.IsDeclared || (IsVariable && MayWrite && !IsLaunch))
      reach(*U.In, M.IsDeclared ? WithBody : Alone, Spelling);
    else if (IsVariable && IsOperand)
      HasFound |= Ask(*U.In, Spelling) == Found;
    if (IsVariable && IsOperand)
      followCopies(U);
  }
  // A macro may use a local without being given it.
  if (Scope && IsOperand)
    for (const Use &U : Code.macrosThatUse(Spelling))
      for (const Use &Call : Code.usesOf({nullptr, U.In->Mentions[0].Name}))
        if (Call.In->Scope == Scope)
          reach(*Call.In, Alone, Call.How->Name);
}

void SliceSearch::visit(Node N) {
  const auto [E, K] = N;
  if (K == Name || K == Operand) {
    visitName(E, K == Operand);
  } else if (K == Detours) {
    for (const Statement *S : Code.detoursIn(E.first))
      if (S->isRemoved() || S->Is == Statement::Include)
        reach(*S, Alone, S->jump().empty() ? S->firstWord() : S->jump());
      else if (S->Is == Statement::Conditional)
        push({S, ""}, Alone);
  } else {
    visitStatement(*E.first, Kind(K));
  }
}

bool SliceSearch::finds(const Finding &F, const Location &Operands,
                        StringRef AlsoName) {
  Queue.clear();
  Current = None;
  HasFound = false;
  SmallVector<const Location *> Trace = {&Operands, &F.Where};
  for (const Note &N : F.Notes)
    Trace.push_back(&N.Where);
  for (const Location *Where : Trace)
    for (const Statement *S : Code.at(*Where)) {
      reach(*S, Alone);
      push({S->Scope, ""}, Detours);
    }
  const StringRef OperandText = Code.text(Operands);
  for (const Statement *S : Code.at(Operands))
    for (const Mention &M : S->Mentions)
      if (M.Name.begin() >= OperandText.begin() &&
          M.Name.end() <= OperandText.end())
        push(Code.entityOf(*S, M), Operand);
  push({nullptr, AlsoName}, Name);

  for (size_t Next = 0; !HasFound && Next < Queue.size(); ++Next)
    visit(Queue[Current = Next].first);
  if (!HasFound)
    return false;
  for (; Current != None; Current = Queue[Current].second)
    Leading.insert(Queue[Current].first);
  for (const Node &N : make_first_range(Queue))
    Seen.erase(N);
  return true;
}

} // namespace cuptr::report
