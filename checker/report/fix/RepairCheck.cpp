#include "checker/report/fix/RepairCheck.h"

#include "checker/report/fix/Variables.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::report {
namespace {

/// A call that a repair would change, in one instance of its function.
struct CallSite {
  const ir::Module &M;
  std::shared_ptr<const ir::Function> Owner;
  const ir::Function &F;
  const ir::Instr &Call;
  /// From the argument that would change. Empty if the repair is to the call.
  ArrayRef<ir::Argument> Arguments;

  bool allows(Repair &Fix, ArrayRef<const ir::Module *> Modules,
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
  bool isDeclared(StringRef Name) const;
  bool canTakeAddress() const;
  bool canDropAddress() const;
  bool isLastUse(StringRef Variable, const engine::Models &Apis) const;
  bool mayBeHidden(StringRef Name) const;
  bool suitsSymbol(const ir::Symbol *Variable) const;
  const ir::Symbol *addressedSymbol() const;
  const ir::Symbol *deviceVariable(StringRef Name) const;
  bool comesBeforeCall(ir::LocId Id) const;
};

} // namespace

/// The IR lists only what is used, so look for a function of the same header.
bool CallSite::isDeclared(StringRef Name) const {
  return any_of(M.Symbols, [&](const ir::Symbol &S) {
    StringRef Other = S.Qualified;
    if (Name == "free")
      return S.Runs == ir::Target::Kernel ||
             is_contained({"malloc", "calloc", "realloc", "aligned_alloc",
                           "posix_memalign", "free"},
                          Other);
    return S.Library && Other.starts_with("cuda");
  });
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
bool CallSite::isLastUse(StringRef Variable, const engine::Models &Apis) const {
  auto Reads = [&](const ir::Instr &I) {
    return isRead(F, I) && variableOf(M, F, I) == Variable;
  };
  return none_of(F.Code, [&](const ir::Instr &I) {
    if (&I >= &Call)
      return Reads(I);
    const engine::Model *Api = modelOf(M, I, Apis);
    return Api && Api->Release &&
           any_of(F.argumentsOf(I), [&](const ir::Argument &A) {
             return A.Value != ir::None && Reads(F.Code[A.Value]);
           });
  });
}

/// Whether Name, at the call, may mean something other than the global.
bool CallSite::mayBeHidden(StringRef Name) const {
  auto HasName = [&](const auto &Item) { return Item.Name == Name; };
  const ir::Symbol &Caller = M.Symbols[F.Symbol];
  std::string Nested = ("::" + Name).str();
  return any_of(F.Locals, HasName) || any_of(Caller.Parameters, HasName) ||
         (Caller.Method &&
          any_of(M.Types,
                 [&](auto &T) { return any_of(T.Fields, HasName); })) ||
         any_of(M.Symbols, [&](const ir::Symbol &S) {
           return StringRef(S.Qualified).ends_with(Nested);
         });
}

/// A global that is declared above the call, and that nothing could hide.
const ir::Symbol *CallSite::deviceVariable(StringRef Name) const {
  auto IsNamed = [&](const ir::Symbol &S) { return S.Qualified == Name; };
  auto Found = find_if(M.Symbols, IsNamed);
  return !mayBeHidden(Name) && count_if(M.Symbols, IsNamed) == 1 &&
                 is_contained({ir::Storage::Device, ir::Storage::Constant,
                               ir::Storage::Managed},
                              Found->Lives) &&
                 comesBeforeCall(Found->Loc)
             ? &*Found
             : nullptr;
}

/// The global whose very start the argument, a temporary, points to.
const ir::Symbol *CallSite::addressedSymbol() const {
  for (const ir::Instr &I : F.Code)
    if (I.Kind == ir::Op::Store && I.A == Arguments.front().Value)
      if (const ir::Instr &Address = beforeCasts(F, I.B);
          Address.Kind == ir::Op::Global)
        return &M.Symbols[Address.Ref];
  return nullptr;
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

bool CallSite::allows(Repair &Fix, ArrayRef<const ir::Module *> Modules,
                      const engine::Models &Apis) const {
  if (Call.Loc == ir::None || M.Locs[Call.Loc].Spelled != ir::None)
    return false;
  if (Fix.Kind == Repair::ReplaceWord) {
    const engine::Model *Api = modelOf(M, Call, Apis);
    const bool IsRelease = Api && Api->Release;
    // The device has other releases than the host.
    if (IsRelease && M.Symbols[F.Symbol].Runs != ir::Target::Host)
      return false;
    return isDeclared(Fix.To) && !mayBeHidden(Fix.To) &&
           none_of(F.argumentsOf(Call), [&](const ir::Argument &A) {
             if (!pointee(A.Type) || !isRead(F, F.Code[A.Value]))
               return false;
             const std::string Variable = variableOf(M, F, F.Code[A.Value]);
             return mayVary(Variable, Modules) ||
                    (IsRelease && !isLastUse(Variable, Apis));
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
    return canDropAddress() && isLastUse(Variable, Apis) &&
           suitsRelease(Variable, Fix.From, Modules, Apis);
  }
  if (Given.Kind != ir::Op::String)
    return false;
  Fix.To = M.Strings[Given.Ref];
  return suitsSymbol(deviceVariable(Fix.To));
}

static std::vector<CallSite> callsAt(const Location &Where,
                                     ArrayRef<const ir::Module *> Modules) {
  std::vector<CallSite> Sites;
  for (const ir::Module *M : Modules) {
    auto IsHere = [&](ir::LocId Id) {
      return Id != ir::None && M->Locs[Id].Offset == Where.Offset &&
             M->Locs[Id].Length == Where.Length &&
             M->Files[M->Locs[Id].File].Path == Where.File;
    };
    if (none_of(seq<ir::LocId>(M->Locs.size()), IsHere))
      continue;
    for (const ir::FunctionId Id : M->Functions.ids()) {
      const auto Owner = std::make_shared<ir::Function>(M->Functions.load(Id));
      const ir::Function &F = *Owner;
      for (const ir::Instr &I : F.Code) {
        if (I.Kind != ir::Op::Call)
          continue;
        ArrayRef<ir::Argument> Rest = F.argumentsOf(I).drop_until(
            [&](const ir::Argument &A) { return IsHere(A.Loc); });
        if (IsHere(I.Loc) || !Rest.empty())
          Sites.push_back({*M, Owner, F, I, Rest});
      }
    }
  }
  return Sites;
}

void dropDoubtfulRepairs(MutableArrayRef<Finding> Findings,
                         ArrayRef<const ir::Module *> Modules,
                         const engine::Models &Apis) {
  for (Finding &F : Findings) {
    if (F.Fix.Kind == Repair::None)
      continue;
    std::vector<CallSite> Sites = callsAt(F.Fix.Where, Modules);
    // A macro may expand its argument twice, and another instance of a template
    // may be right as it is.
    auto IsInSameBody = [](const CallSite &A, const CallSite &B) {
      return A.Owner == B.Owner;
    };
    if (!Sites.empty() &&
        std::ranges::adjacent_find(Sites, IsInSameBody) == Sites.end() &&
        all_of(Sites, [&](const CallSite &S) {
          return S.caller() == Sites.front().caller() &&
                 S.allows(F.Fix, Modules, Apis);
        }))
      F.Fix.Call = Sites.front().place();
    else
      F.Fix = {};
  }
}

} // namespace cuptr::report
