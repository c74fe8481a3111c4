#include "checker/ir/IdleCopies.h"

#include "checker/support/Hash.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace cuptr::ir {

using Symbols = SmallSetVector<SymbolId, 16>;

static bool isStaticInHeader(const Module &M, const Symbol &S) {
  return S.Kind == SymbolKind::Function && S.Link == Linkage::Internal &&
         S.Body != None && S.Loc != None &&
         M.Files[M.Locs[S.Loc].File].Path != M.Path;
}

static std::vector<SymbolId> referencesOf(const Module &M, const Symbol &S) {
  std::vector<SymbolId> Found;
  for (const FunctionId Id : {S.Body, S.DeviceBody})
    if (Id != None) {
      const Outline Code = M.Functions.outline(Id);
      append_range(Found, concat<const SymbolId>(Code.Named, Code.Callees));
    }
  for (const VirtualEntry &Entry : S.Entries)
    Found.push_back(Entry.Function);
  return Found;
}

void markIdleCopies(Module &M) {
  // Code that was not read may use any of them.
  if (!M.UnreadNames.empty())
    return;
  std::vector<std::vector<SymbolId>> References;
  Symbols Used;
  for (const auto &[Id, S] : enumerate(M.Symbols)) {
    References.push_back(referencesOf(M, S));
    if (!isStaticInHeader(M, S))
      Used.insert(Id);
  }
  for (const Type &T : M.Types)
    for (const Hook &Next : T.Hooks)
      Used.insert(Next.Function);
  auto Close = [&](Symbols &Reached) {
    for (size_t Index = 0; Index < Reached.size(); ++Index)
      for (const SymbolId Next : References[Reached[Index]])
        if (M.Symbols[Next].Link == Linkage::Internal)
          Reached.insert(Next);
  };
  Close(Used);

  for (auto [Id, S] : enumerate(M.Symbols)) {
    if (Used.contains(Id))
      continue;
    Symbols Reached;
    Reached.insert(Id);
    Close(Reached);
    Hash All(M.PerThreadStreams);
    bool HasOwnState = false;
    for (const SymbolId Next : Reached) {
      const Symbol &Part = M.Symbols[Next];
      All.add(Part.Digest);
      HasOwnState |= Part.Kind == SymbolKind::Variable && !Part.Const;
    }
    // The largest numbers are a map's own.
    S.IdleCopy = HasOwnState ? 0 : All >> 1;
  }
}

} // namespace cuptr::ir
