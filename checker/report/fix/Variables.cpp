#include "checker/report/fix/Variables.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuptr::report {

const ir::Instr &beforeCasts(const ir::Function &F, ir::Reg Value) {
  const ir::Instr &I = F.Code[Value];
  return I.Kind == ir::Op::Cast ? beforeCasts(F, I.A) : I;
}

bool isRead(const ir::Function &F, const ir::Instr &I) {
  if (I.Kind == ir::Op::Cast || I.Kind == ir::Op::Index)
    return isRead(F, F.Code[I.A]);
  return I.Kind == ir::Op::Get || I.Kind == ir::Op::Load;
}

std::string variableOf(const ir::Module &M, const ir::Function &F,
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

/// Visits each variable that I gives a value, with its source: a call that has
/// its address, or whatever is assigned to it. Null and a parameter's own value
/// do not count.
static void
forEachWrite(const ir::Module &M, const ir::Function &F, const ir::Instr &I,
             function_ref<void(StringRef, const ir::Instr &Source)> Visit) {
  if (I.Kind == ir::Op::Call)
    for (const ir::Argument &A : F.argumentsOf(I))
      if (A.Value != ir::None && !M.Types[A.Type].ConstPointee)
        if (const ir::Instr &Address = beforeCasts(F, A.Value);
            !isRead(F, Address))
          Visit(variableOf(M, F, Address), I);
  if (I.Kind != ir::Op::Set && I.Kind != ir::Op::Store)
    return;
  const ir::Instr &Value = beforeCasts(F, I.Kind == ir::Op::Set ? I.A : I.B);
  if (Value.Kind != ir::Op::Const && Value.Kind != ir::Op::Param &&
      Value.Type != ir::None &&
      M.Types[Value.Type].Kind == ir::TypeKind::Pointer)
    Visit(variableOf(M, F, I), Value);
}

static bool isDirectCall(const ir::Instr &I) {
  return I.Kind == ir::Op::Call && ir::CallKind(I.Sub) == ir::CallKind::Direct;
}

/// Whether I starts in a macro that no file defines, as with `-DALLOC=malloc`.
static bool isSpeltByFlag(const ir::Module &M, const ir::Instr &I) {
  const ir::LocId Spelled = I.Loc == ir::None ? I.Loc : M.Locs[I.Loc].Spelled;
  return Spelled != ir::None &&
         !sys::path::is_absolute(M.Files[M.Locs[Spelled].File].Path);
}

const engine::Model *modelOf(const ir::Module &M, const ir::Instr &I,
                             const engine::Models &Apis) {
  return isDirectCall(I) ? Apis.find(M.Symbols[I.Ref].Qualified) : nullptr;
}

Assignments::Assignments(const StringSet<> &Variables,
                         ArrayRef<const ir::Module *> Modules,
                         const engine::Models &Apis) {
  for (const ir::Module *M : Modules)
    for (const ir::FunctionId Id : M->Functions.ids()) {
      const ir::Function F = M->Functions.load(Id);
      const ir::Symbol &Function = M->Symbols[F.Symbol];
      for (const ir::Instr &I : F.Code)
        forEachWrite(*M, F, I, [&](StringRef Variable, const ir::Instr &From) {
          if (!Variables.contains(Variable))
            return;
          const bool IsApi = isDirectCall(From) && M->Symbols[From.Ref].Library;
          Writes &All = ByVariable[Variable];
          All.Places.emplace(Function.Name, &I - F.Code.data());
          All.Givers.insert(modelOf(*M, From, Apis));
          All.IsChosenElsewhere |= (!IsApi && !Function.Parameters.empty()) ||
                                   isSpeltByFlag(*M, From);
        });
    }
}

bool Assignments::mayVary(StringRef Variable) const {
  const auto Found = ByVariable.find(Variable);
  return Variable.empty() ||
         (Found != ByVariable.end() &&
          (Found->second.IsChosenElsewhere || Found->second.Places.size() > 1));
}

bool Assignments::suitsRelease(StringRef Variable, StringRef Release) const {
  const auto Found = ByVariable.find(Variable);
  if (Variable.empty() || Found == ByVariable.end())
    return false;
  auto Suits = [&](const engine::Model *Api) {
    return Api && Api->Allocate &&
           is_contained(Api->Allocate->ReleasedBy, Release);
  };
  return any_of(Found->second.Givers, Suits) &&
         all_of(Found->second.Givers, [&](const engine::Model *Api) {
           return Suits(Api) || (Api && Api->Release);
         });
}

} // namespace cuptr::report
