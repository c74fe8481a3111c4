#include "checker/report/fix/RepairCheck.h"

#include "checker/report/fix/Variables.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <deque>
#include <map>

using namespace llvm;

namespace cuptr::report {
namespace {

/// The names that a module declares.
struct Names {
  explicit Names(const ir::Module &M);

  /// By qualified name.
  StringMap<SmallVector<const ir::Symbol *, 1>> Symbols;
  /// The last part of each name that is not global.
  StringSet<> Nested, Fields;
  /// The IR lists only what is used, so these go by functions of the same
  /// header.
  bool HasFree = false, HasCudaRuntime = false;
};

/// A function that has a call to repair.
struct Caller {
  Caller(const ir::Module &M, ir::Function Code, const engine::Models &Apis);

  ir::Function F;
  /// By variable.
  StringMap<const ir::Instr *> LastRead, FirstRelease;
  /// Its locals and parameters.
  StringSet<> Locals;
  /// What is first stored at an address, if that is a global's address.
  DenseMap<ir::Reg, ir::SymbolId> StoredGlobals;
};

/// A call that a repair would change, in one instance of its function.
struct CallSite {
  const ir::Module &M;
  const Names &Declared;
  const Caller &Owner;
  const ir::Function &F;
  const ir::Instr &Call;
  /// From the argument that would change. Empty if the repair is to the call.
  ArrayRef<ir::Argument> Arguments;

  bool allows(Repair &Fix, const Assignments &Values,
              const engine::Models &Apis) const;
  Location place() const {
    const ir::Loc &L = M.Locs[Call.Loc];
    return {M.Files[L.File].Path, L.Line, L.Column, L.Offset, L.Length};
  }
  StringRef caller() const { return M.Symbols[F.Symbol].Name; }

private:
  const ir::Type *pointee(ir::TypeId Id) const {
    return Id != ir::None && M.Types[Id].Kind == ir::TypeKind::Pointer
               ? &M.Types[M.Types[Id].Element]
               : nullptr;
  }
  bool canTakeAddress() const;
  bool canDropAddress() const;
  bool isLastUse(StringRef Variable) const;
  bool mayBeHidden(StringRef Name) const;
  bool suitsSymbol(const ir::Symbol *Variable) const;
  const ir::Symbol *addressedSymbol() const;
  const ir::Symbol *deviceVariable(StringRef Name) const;
  bool comesBeforeCall(ir::LocId Id) const;
};

/// Finds the calls that repairs would change, in one pass over the program.
class CallSites {
public:
  CallSites(ArrayRef<Finding> Findings, ArrayRef<const ir::Module *> Modules,
            const engine::Models &Apis);

  /// Where is a call or an argument.
  ArrayRef<CallSite> at(const Location &Where) const {
    return ByPlace.at({Where.File, Where.Offset, Where.Length});
  }
  /// Those that the calls' arguments name.
  StringSet<> variables() const;

private:
  void search(const ir::Module &M, const engine::Models &Apis);

  std::map<std::tuple<std::string, unsigned, unsigned>, std::vector<CallSite>,
           std::less<>>
      ByPlace;
  std::deque<Names> Declared;
  std::deque<Caller> Callers;
};

} // namespace

Names::Names(const ir::Module &M) {
  for (const ir::Symbol &S : M.Symbols) {
    const StringRef Name = S.Qualified;
    Symbols[Name].push_back(&S);
    Nested.insert(Name.rsplit("::").second);
    HasFree |= S.Runs == ir::ExecutionSpace::Kernel ||
               is_contained({"malloc", "calloc", "realloc", "aligned_alloc",
                             "posix_memalign", "free"},
                            Name);
    HasCudaRuntime |= S.Library && Name.starts_with("cuda");
  }
  for (const ir::Type &T : M.Types)
    for (const ir::Field &Member : T.Fields)
      Fields.insert(Member.Name);
}

Caller::Caller(const ir::Module &M, ir::Function Code,
               const engine::Models &Apis)
    : F(std::move(Code)) {
  for (const ir::LocalVariable &Local : F.Locals)
    Locals.insert(Local.Name);
  for (const ir::Parameter &Given : M.Symbols[F.Symbol].Parameters)
    Locals.insert(Given.Name);
  for (const ir::Instr &I : F.Code) {
    if (isRead(F, I))
      LastRead[variableOf(M, F, I)] = &I;
    if (I.Kind == ir::Op::Store && beforeCasts(F, I.B).Kind == ir::Op::Global)
      StoredGlobals.try_emplace(I.A, beforeCasts(F, I.B).Ref);
    if (const engine::Model *Api = modelOf(M, I, Apis); Api && Api->Release)
      for (const ir::Argument &A : F.argumentsOf(I))
        if (A.Value != ir::None && isRead(F, F.Code[A.Value]))
          FirstRelease.try_emplace(variableOf(M, F, F.Code[A.Value]), &I);
  }
}

bool CallSite::canTakeAddress() const {
  const ir::Instr &Read = beforeCasts(F, Arguments.front().Value);
  if (Read.Kind != ir::Op::Get && Read.Kind != ir::Op::Load)
    return false;
  // As a copy's source, the address leads to one pointer and no more.
  if (Arguments.size() < Call.NumArguments &&
      M.Types[Arguments.front().Type].ConstPointee) {
    const ir::Instr *Bytes =
        Arguments.size() > 1 ? &beforeCasts(F, Arguments[1].Value) : nullptr;
    return Bytes && Bytes->Kind == ir::Op::Const &&
           uint64_t(Bytes->Imm) == M.Types[Read.Type].Size;
  }
  // A variable that has the parameter's type was meant to point somewhere.
  const ir::Type *Held = pointee(Read.Type);
  const ir::Type *Wanted = pointee(Arguments.front().Type);
  return !Held || (Wanted && Held->Kind != Wanted->Kind);
}

/// A `const T **` converts to `void *`, and a `const T *` does not.
bool CallSite::canDropAddress() const {
  const ir::Argument &Given = Arguments.front();
  if (M.Types[Given.Type].ConstPointee)
    return true;
  const ir::Instr &Address = beforeCasts(F, Given.Value);
  const ir::Type *Variable =
      Address.Kind == ir::Op::Local    ? &M.Types[F.Locals[Address.Ref].Type]
      : Address.Kind == ir::Op::Global ? &M.Types[M.Symbols[Address.Ref].Type]
                                       : pointee(Address.Type);
  return Variable && !Variable->ConstPointee;
}

bool CallSite::comesBeforeCall(ir::LocId Id) const {
  for (; Id != ir::None; Id = M.Files[M.Locs[Id].File].IncludedAt)
    for (ir::LocId Use = Call.Loc; Use != ir::None;
         Use = M.Files[M.Locs[Use].File].IncludedAt)
      if (M.Locs[Id].File == M.Locs[Use].File)
        return M.Locs[Id].Offset < M.Locs[Use].Offset;
  return false;
}

/// A release that starts to work must not strand a later use, or repeat
/// another.
bool CallSite::isLastUse(StringRef Variable) const {
  const ir::Instr *Read = Owner.LastRead.lookup(Variable);
  const ir::Instr *Release = Owner.FirstRelease.lookup(Variable);
  return (!Read || Read < &Call) && (!Release || Release >= &Call);
}

/// Whether Name, at the call, may mean something other than the global.
bool CallSite::mayBeHidden(StringRef Name) const {
  return Owner.Locals.contains(Name) || Declared.Nested.contains(Name) ||
         (M.Symbols[F.Symbol].Method && Declared.Fields.contains(Name));
}

/// A global that is declared above the call, and that nothing could hide.
const ir::Symbol *CallSite::deviceVariable(StringRef Name) const {
  const auto Found = Declared.Symbols.lookup(Name);
  return !mayBeHidden(Name) && Found.size() == 1 &&
                 is_contained({ir::Storage::Device, ir::Storage::Constant,
                               ir::Storage::Managed},
                              Found[0]->Lives) &&
                 comesBeforeCall(Found[0]->Loc)
             ? Found[0]
             : nullptr;
}

/// The global whose very start the argument, a temporary, points to.
const ir::Symbol *CallSite::addressedSymbol() const {
  const auto Found = Owner.StoredGlobals.find(Arguments.front().Value);
  return Found == Owner.StoredGlobals.end() ? nullptr
                                            : &M.Symbols[Found->second];
}

/// Whether the rest of the call is right once the argument names Variable.
bool CallSite::suitsSymbol(const ir::Symbol *Variable) const {
  if (!Variable || Variable->Type == ir::None)
    return false;
  const ir::Type &Type = M.Types[Variable->Type];
  // A `const void *` would choose the overload that takes its value.
  if (Type.ConstPointee && pointee(Variable->Type)->Kind == ir::TypeKind::Void)
    return false;
  uint64_t End = 0; // The count and the offset.
  for (const ir::Argument &A : F.argumentsOf(Call)) {
    if (A.Value == ir::None || &A == &Arguments.front())
      continue;
    const ir::Instr &Value = beforeCasts(F, A.Value);
    if (Value.Kind == ir::Op::Const && M.Types[A.Type].Size == sizeof(size_t))
      End += Value.Imm;
    // A buffer's content is not meant for a pointer.
    if (pointee(Variable->Type) && pointee(A.Type) && isRead(F, Value))
      return false;
  }
  return End <= Type.Size;
}

bool CallSite::allows(Repair &Fix, const Assignments &Values,
                      const engine::Models &Apis) const {
  if (Call.Loc == ir::None || M.Locs[Call.Loc].Spelled != ir::None)
    return false;
  if (Fix.Kind == Repair::ReplaceWord) {
    const engine::Model *Api = modelOf(M, Call, Apis);
    const bool IsRelease = Api && Api->Release;
    // The device has other releases than the host.
    if (IsRelease && M.Symbols[F.Symbol].Runs != ir::ExecutionSpace::Host)
      return false;
    return (Fix.To == "free" ? Declared.HasFree : Declared.HasCudaRuntime) &&
           !mayBeHidden(Fix.To) &&
           none_of(F.argumentsOf(Call), [&](const ir::Argument &A) {
             if (!pointee(A.Type) || !isRead(F, F.Code[A.Value]))
               return false;
             const std::string Variable = variableOf(M, F, F.Code[A.Value]);
             return Values.mayVary(Variable) ||
                    (IsRelease && !isLastUse(Variable));
           });
  }
  if (Arguments.empty() || Arguments.front().Value == ir::None)
    return false;
  if (Fix.Kind == Repair::AddAddressOf)
    return canTakeAddress();
  if (Fix.Kind == Repair::NameSymbol)
    return suitsSymbol(addressedSymbol());
  const ir::Instr &Given = beforeCasts(F, Arguments.front().Value);
  if (Fix.Kind == Repair::RemoveAddressOf) {
    const std::string Variable = variableOf(M, F, Given);
    return canDropAddress() && isLastUse(Variable) &&
           Values.suitsRelease(Variable, Fix.From);
  }
  if (Given.Kind != ir::Op::String)
    return false;
  Fix.To = M.Strings[Given.Ref];
  return suitsSymbol(deviceVariable(Fix.To));
}

CallSites::CallSites(ArrayRef<Finding> Findings,
                     ArrayRef<const ir::Module *> Modules,
                     const engine::Models &Apis) {
  for (const Finding &F : Findings)
    if (const Location &Where = F.Fix.Where; F.Fix.Kind != Repair::None)
      ByPlace[{Where.File, Where.Offset, Where.Length}];
  for (const ir::Module *M : Modules)
    search(*M, Apis);
}

void CallSites::search(const ir::Module &M, const engine::Models &Apis) {
  std::map<ir::LocId, std::vector<CallSite> *> Wanted;
  for (const auto &[Id, L] : enumerate(M.Locs))
    if (const auto Found =
            ByPlace.find(std::tie(M.Files[L.File].Path, L.Offset, L.Length));
        Found != ByPlace.end())
      Wanted[Id] = &Found->second;
  if (Wanted.empty())
    return;
  const Names &InModule = Declared.emplace_back(M);
  for (const ir::FunctionId Id : M.Functions.ids()) {
    ir::Function Code = M.Functions.load(Id);
    auto IsWanted = [&](const auto &Part) { return Wanted.contains(Part.Loc); };
    if (none_of(Code.Code, IsWanted) && none_of(Code.Arguments, IsWanted))
      continue;
    const Caller &Owner = Callers.emplace_back(M, std::move(Code), Apis);
    for (const ir::Instr &I : Owner.F.Code) {
      if (I.Kind != ir::Op::Call)
        continue;
      SmallPtrSet<const void *, 2> Added;
      auto Add = [&](ir::LocId Place, ArrayRef<ir::Argument> From) {
        if (const auto Sites = Wanted.find(Place);
            Sites != Wanted.end() && Added.insert(Sites->second).second)
          Sites->second->push_back({M, InModule, Owner, Owner.F, I, From});
      };
      for (auto From = Owner.F.argumentsOf(I); !From.empty();
           From = From.drop_front())
        Add(From.front().Loc, From);
      Add(I.Loc, {});
    }
  }
}

StringSet<> CallSites::variables() const {
  StringSet<> Result;
  for (const std::vector<CallSite> &Sites : make_second_range(ByPlace))
    for (const CallSite &S : Sites)
      for (const ir::Argument &A : S.F.argumentsOf(S.Call))
        if (A.Value != ir::None)
          Result.insert(variableOf(S.M, S.F, S.F.Code[A.Value]));
  return Result;
}

void dropDoubtfulRepairs(MutableArrayRef<Finding> Findings,
                         ArrayRef<const ir::Module *> Modules,
                         const engine::Models &Apis) {
  auto HasRepair = [](const Finding &F) { return F.Fix.Kind != Repair::None; };
  if (none_of(Findings, HasRepair))
    return;
  const CallSites Calls(Findings, Modules, Apis);
  const Assignments Values(Calls.variables(), Modules, Apis);
  for (Finding &F : make_filter_range(Findings, HasRepair)) {
    // In `check(cudaFree(p))`, one place is both a call and an argument.
    const auto Sites = to_vector<1>(
        make_filter_range(Calls.at(F.Fix.Where), [&](const CallSite &S) {
          return S.Arguments.empty() == (F.Fix.Kind == Repair::ReplaceWord);
        }));
    // A macro may expand its argument twice, and another instance of a template
    // may be right as it is.
    auto IsInSameBody = [](const CallSite &A, const CallSite &B) {
      return &A.Owner == &B.Owner;
    };
    if (!Sites.empty() &&
        std::ranges::adjacent_find(Sites, IsInSameBody) == Sites.end() &&
        all_of(Sites, [&](const CallSite &S) {
          return S.caller() == Sites.front().caller() &&
                 S.allows(F.Fix, Values, Apis);
        }))
      F.Fix.Call = Sites.front().place();
    else
      F.Fix = {};
  }
}

} // namespace cuptr::report
