#include "checker/report/slice/Statements.h"

#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::report {

StringRef Statement::jump() const {
  for (const Mention &M : Mentions)
    if (is_contained(
            {"return", "break", "continue", "goto", "throw", "exit", "abort"},
            M.Name))
      return M.Name;
  return "";
}

void Statements::addFile(StringRef Path, StringRef Text,
                         ArrayRef<Removal> Removals) {
  const auto [Entry, IsNew] = Files.try_emplace(Path, File{Text});
  if (!IsNew)
    return;
  const size_t First = All.size();
  read(Entry->first(), Text, Removals);
  for (const Statement &S : drop_begin(All, First))
    for (const Mention &M : S.Mentions)
      if (S.Scope && (M.IsParameter || (M.IsDeclared && S.isInFunction())))
        Locals.insert({S.Scope, M.Name});
  for (const Statement &S : drop_begin(All, First))
    index(S);
}

void Statements::index(const Statement &S) {
  for (const Mention &M : S.Mentions) {
    const Entity E = entityOf(S, M);
    Uses[E].push_back({&S, &M});
    if (S.Is == Statement::Macro && !E.first && !M.IsDeclared && !M.IsMember)
      InMacros[M.Name].push_back({&S, &M});
  }
}

StringRef Statements::text(const Location &Where) const {
  const auto Found = Files.find(Where.File);
  return Found == Files.end() ? ""
                              : Found->second.Text.substr(
                                    Where.Offset, std::max(Where.Length, 1U));
}

std::vector<const Statement *> Statements::at(const Location &Where) const {
  const StringRef Wanted = text(Where);
  if (Wanted.empty())
    return {};
  const auto &InOrder = Files.find(Where.File)->second.InOrder;
  return {partition_point(InOrder,
                          [&](const Statement *S) {
                            return S->Text.end() <= Wanted.begin();
                          }),
          partition_point(InOrder, [&](const Statement *S) {
            return S->Text.begin() < Wanted.end();
          })};
}

Entity Statements::entityOf(const Statement &S, const Mention &M) const {
  const Entity Local(S.Scope, M.Name);
  return !M.IsMember && Locals.contains(Local) ? Local
                                               : Entity(nullptr, M.Name);
}

template <typename Map>
static auto listIn(const Map &Lists, const typename Map::key_type &Key) {
  const auto Found = Lists.find(Key);
  using List = decltype(ArrayRef(Found->second));
  return Found == Lists.end() ? List() : List(Found->second);
}

ArrayRef<Use> Statements::usesOf(Entity E) const { return listIn(Uses, E); }

ArrayRef<Use> Statements::macrosThatUse(StringRef Name) const {
  return listIn(InMacros, Name);
}

ArrayRef<const Statement *> Statements::includesOf(StringRef Path) const {
  const auto Named = listIn(Includes, sys::path::filename(Path));
  return Named.empty() && !isSource(fileKind(Path)) ? listIn(Includes, "")
                                                    : Named;
}

ArrayRef<const Statement *>
Statements::detoursIn(const Statement *Function) const {
  return listIn(Detours, Function);
}

} // namespace cuptr::report
