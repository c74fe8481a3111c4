#include "checker/scan/RepairCheck.h"

#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace cuptr::scan {
namespace {

/// A call that a repair would change, in one instance of its function.
struct CallSite {
  const ir::Module &M;
  std::shared_ptr<const ir::Function> Owner;
  const ir::Function &F;
  const ir::Instr &Call;
  /// From the argument that would change. Empty if the repair is to the call.
  ArrayRef<ir::Argument> Arguments;

  bool allows(Repair &Fix, ArrayRef<const ir::Module *> Modules) const;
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
  bool namesDeviceVariable(StringRef Name) const;
  bool comesBeforeCall(ir::LocId Id) const;
};

} // namespace

static const ir::Instr &beforeCasts(const ir::Function &F, ir::Reg Value) {
  const ir::Instr &I = F.Code[Value];
  return I.Kind == ir::Op::Cast ? beforeCasts(F, I.A) : I;
}

/// Whether I is a value that was read from a variable, or an offset from one.
static bool isRead(const ir::Function &F, const ir::Instr &I) {
  if (I.Kind == ir::Op::Cast || I.Kind == ir::Op::Index)
    return isRead(F, F.Code[I.A]);
  return I.Kind == ir::Op::Get || I.Kind == ir::Op::Load;
}

/// A name for the variable or member that I reads, writes or points into, the
/// same in every module. Empty if there is none.
static std::string variableOf(const ir::Module &M, const ir::Function &F,
                              const ir::Instr &I) {
  switch (I.Kind) {
  case ir::Op::Get:
  case ir::Op::Set:
  case ir::Op::Local:
    return M.Symbols[F.Symbol].Name + " " + std::to_string(I.Ref);
  case ir::Op::Global:
    return M.Symbols[I.Ref].Name;
  case ir::Op::Field:
    if (I.Ref != ir::None)
      return M.Members[I.Ref].Name;
    [[fallthrough]];
  case ir::Op::Index:
  case ir::Op::Cast:
  case ir::Op::Load:
  case ir::Op::Store:
    return variableOf(M, F, F.Code[I.A]);
  default:
    return "";
  }
}

/// What gives Variable a value at I: a call that has its address, or whatever
/// is assigned to it. Null and the parameter's own value do not count.
static const ir::Instr *sourceAt(const ir::Module &M, const ir::Function &F,
                                 const ir::Instr &I, StringRef Variable) {
  if (I.Kind == ir::Op::Call)
    for (const ir::Argument &A : F.argumentsOf(I))
      if (A.Value != ir::None && !M.Types[A.Type].ConstPointee) {
        const ir::Instr &Address = beforeCasts(F, A.Value);
        if (!isRead(F, Address) && variableOf(M, F, Address) == Variable)
          return &I;
      }
  if (I.Kind != ir::Op::Set && I.Kind != ir::Op::Store)
    return nullptr;
  const ir::Instr &Value = beforeCasts(F, I.Kind == ir::Op::Set ? I.A : I.B);
  return Value.Kind != ir::Op::Const && Value.Kind != ir::Op::Param &&
                 Value.Type != ir::None &&
                 M.Types[Value.Type].Kind == ir::TypeKind::Pointer &&
                 variableOf(M, F, I) == Variable
             ? &Value
             : nullptr;
}

/// Spares a large program the loading of all its code.
static std::vector<ir::FunctionId> functionsThatMayName(const ir::Module &M,
                                                        StringRef Variable) {
  auto IsNamed = [&](const auto &Item) { return Item.Name == Variable; };
  const bool IsShared =
      any_of(M.Symbols, IsNamed) || any_of(M.Members, IsNamed);
  std::vector<ir::FunctionId> Ids;
  copy_if(M.Functions.ids(), std::back_inserter(Ids), [&](ir::FunctionId Id) {
    return IsShared || M.Symbols[M.Functions.symbolOf(Id)].Name ==
                           Variable.rsplit(' ').first;
  });
  return Ids;
}

/// Whether Variable may hold one kind of memory for one caller, and another for
/// the next. The analysis reports the caller for which the call is wrong.
static bool mayVary(StringRef Variable, ArrayRef<const ir::Module *> Modules) {
  if (Variable.empty())
    return true;
  std::set<std::pair<StringRef, size_t>> Sources;
  for (const ir::Module *M : Modules)
    for (const ir::FunctionId Id : functionsThatMayName(*M, Variable)) {
      const ir::Function F = M->Functions.load(Id);
      for (auto [Index, I] : enumerate(F.Code)) {
        const ir::Instr *Source = sourceAt(*M, F, I, Variable);
        if (!Source)
          continue;
        const ir::Symbol &Function = M->Symbols[F.Symbol];
        bool IsApi = Source->Kind == ir::Op::Call &&
                     ir::CallKind(Source->Sub) == ir::CallKind::Direct &&
                     M->Symbols[Source->Ref].Library;
        if (!IsApi && !Function.Parameters.empty())
          return true;
        Sources.emplace(Function.Name, Index);
      }
    }
  return Sources.size() > 1;
}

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

/// A global that is declared above the call, and that nothing could hide.
bool CallSite::namesDeviceVariable(StringRef Name) const {
  auto HasName = [&](const auto &Item) { return Item.Name == Name; };
  const ir::Symbol &Caller = M.Symbols[F.Symbol];
  std::string Nested = ("::" + Name).str();
  bool MayBeHidden =
      any_of(F.Locals, HasName) || any_of(Caller.Parameters, HasName) ||
      (Caller.Method &&
       any_of(M.Types, [&](auto &T) { return any_of(T.Fields, HasName); })) ||
      any_of(M.Symbols, [&](const ir::Symbol &S) {
        return StringRef(S.Qualified).ends_with(Nested);
      });
  auto IsNamed = [&](const ir::Symbol &S) { return S.Qualified == Name; };
  auto Found = find_if(M.Symbols, IsNamed);
  return !MayBeHidden && count_if(M.Symbols, IsNamed) == 1 &&
         is_contained(
             {ir::Storage::Device, ir::Storage::Constant, ir::Storage::Managed},
             Found->Lives) &&
         comesBeforeCall(Found->Loc);
}

bool CallSite::allows(Repair &Fix, ArrayRef<const ir::Module *> Modules) const {
  if (Fix.Kind == Repair::ReplaceWord)
    return isDeclared(Fix.To) &&
           none_of(F.argumentsOf(Call), [&](const ir::Argument &A) {
             return pointee(A.Type) && isRead(F, F.Code[A.Value]) &&
                    mayVary(variableOf(M, F, F.Code[A.Value]), Modules);
           });
  if (Arguments.empty() || Arguments.front().Value == ir::None)
    return false;
  if (Fix.Kind == Repair::AddAddressOf)
    return canTakeAddress();
  if (Fix.Kind == Repair::RemoveAddressOf)
    return canDropAddress();
  const ir::Instr &Literal = beforeCasts(F, Arguments.front().Value);
  if (Literal.Kind != ir::Op::String)
    return false;
  Fix.To = M.Strings[Literal.Ref];
  return namesDeviceVariable(Fix.To);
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
                         ArrayRef<const ir::Module *> Modules) {
  for (Finding &F : Findings) {
    if (F.Fix.Kind == Repair::None)
      continue;
    std::vector<CallSite> Sites = callsAt(F.Fix.Where, Modules);
    // Another instance of a template may be right as it is.
    if (Sites.empty() || !all_of(Sites, [&](const CallSite &S) {
          return S.caller() == Sites.front().caller() &&
                 S.allows(F.Fix, Modules);
        }))
      F.Fix = {};
  }
}

} // namespace cuptr::scan
