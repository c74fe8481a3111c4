#include "checker/report/fix/Variables.h"

#include "llvm/ADT/STLExtras.h"
#include <set>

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

static void
forEachSource(StringRef Variable, ArrayRef<const ir::Module *> Modules,
              function_ref<void(const ir::Module &, const ir::Symbol &Function,
                                size_t Index, const ir::Instr &Source)>
                  Visit) {
  for (const ir::Module *M : Modules)
    for (const ir::FunctionId Id : functionsThatMayName(*M, Variable)) {
      const ir::Function F = M->Functions.load(Id);
      for (auto [Index, I] : enumerate(F.Code))
        if (const ir::Instr *Source = sourceAt(*M, F, I, Variable))
          Visit(*M, M->Symbols[F.Symbol], Index, *Source);
    }
}

static bool isDirectCall(const ir::Instr &I) {
  return I.Kind == ir::Op::Call && ir::CallKind(I.Sub) == ir::CallKind::Direct;
}

const engine::Model *modelOf(const ir::Module &M, const ir::Instr &I,
                             const engine::Models &Apis) {
  return isDirectCall(I) ? Apis.find(M.Symbols[I.Ref].Qualified) : nullptr;
}

bool mayVary(StringRef Variable, ArrayRef<const ir::Module *> Modules) {
  if (Variable.empty())
    return true;
  std::set<std::pair<StringRef, size_t>> Sources;
  bool FromCaller = false;
  forEachSource(Variable, Modules,
                [&](const ir::Module &M, const ir::Symbol &Function,
                    size_t Index, const ir::Instr &Source) {
                  const bool IsApi =
                      isDirectCall(Source) && M.Symbols[Source.Ref].Library;
                  FromCaller |= !IsApi && !Function.Parameters.empty();
                  Sources.emplace(Function.Name, Index);
                });
  return FromCaller || Sources.size() > 1;
}

bool suitsRelease(StringRef Variable, StringRef Release,
                  ArrayRef<const ir::Module *> Modules,
                  const engine::Models &Apis) {
  if (Variable.empty())
    return false;
  bool Suits = false, Doubtful = false;
  forEachSource(Variable, Modules,
                [&](const ir::Module &M, const ir::Symbol &, size_t,
                    const ir::Instr &Source) {
                  const engine::Model *Api = modelOf(M, Source, Apis);
                  if (Api && Api->Allocate &&
                      is_contained(Api->Allocate->ReleasedBy, Release))
                    Suits = true;
                  else if (!Api || !Api->Release)
                    Doubtful = true;
                });
  return Suits && !Doubtful;
}

} // namespace cuptr::report
