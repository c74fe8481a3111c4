#include "checker/ir/Verify.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace cuptr::ir {

static bool in(uint64_t Id, const auto &Table) { return Id < Table.size(); }
static bool noneOrIn(uint32_t Id, const auto &Table) {
  return Id == None || in(Id, Table);
}
template <typename Enum> static bool atMost(uint8_t Value, Enum Last) {
  return Value <= static_cast<uint8_t>(Last);
}

static bool hasOperands(const Module &M, const Function &F, const Instr &I) {
  const bool Typed = I.Type != None, A = I.A != None, B = I.B != None;
  switch (I.Kind) {
  case Op::Const:
  case Op::Unknown:
  case Op::Param:
    return Typed;
  case Op::ResultAddress:
  case Op::Opaque:
  case Op::Return:
    return true;
  case Op::Stop:
    return noneOrIn(I.Ref, M.Strings);
  case Op::Global:
    return in(I.Ref, M.Symbols);
  case Op::String:
    return in(I.Ref, M.Strings);
  case Op::Builtin:
    if (I.Sub == static_cast<uint8_t>(Builtin::Catches))
      return static_cast<uint64_t>(I.Imm) < M.Strings.size();
    return atMost(I.Sub, Builtin::Threw) && I.Imm >= 0 && I.Imm < 3;
  case Op::Begin:
  case Op::End:
  case Op::Local:
  case Op::Get:
    return in(I.Ref, F.Locals);
  case Op::Set:
    return in(I.Ref, F.Locals) && A;
  case Op::Load:
  case Op::Cast:
    return Typed && A;
  case Op::Store:
  case Op::Copy:
    return Typed && A && B;
  case Op::Zero:
    return A;
  case Op::Field:
    return A && noneOrIn(I.Ref, M.Members);
  case Op::Index:
    return A && B;
  case Op::Binary:
    return Typed && A && B && atMost(I.Sub, BinaryOp::Xor);
  case Op::Compare:
    return Typed && A && B && atMost(I.Sub, Predicate::Le);
  case Op::Call:
    if (I.Sub == static_cast<uint8_t>(CallKind::Virtual))
      return Typed && in(I.Ref, M.Symbols) && in(I.Imm, M.Strings) &&
             I.NumArguments > 0;
    return Typed && (I.Sub == static_cast<uint8_t>(CallKind::Direct)
                         ? in(I.Ref, M.Symbols)
                         : A && I.Ref == None);
  case Op::Launch:
    return I.NumArguments >= LaunchSettings &&
           (I.Ref == None ? A : in(I.Ref, M.Symbols));
  case Op::Jump:
    return in(I.Ref, F.Blocks);
  case Op::Branch:
    return A && in(I.Ref, F.Blocks) && in(I.Imm, F.Blocks);
  }
  return false;
}

static bool isWellFormed(const Module &M, const Function &F) {
  if (!in(F.Symbol, M.Symbols) || F.Blocks.empty() || F.Blocks[0] != 0)
    return false;
  size_t NextBlock = 1;
  for (auto [Index, I] : enumerate(F.Code)) {
    auto Earlier = [Limit = Index](Reg R) { return R == None || R < Limit; };
    if (!Earlier(I.A) || !Earlier(I.B) || !noneOrIn(I.Type, M.Types) ||
        !noneOrIn(I.Loc, M.Locs) || !isPowerOf2_32(I.Align) ||
        uint64_t{I.FirstArgument} + I.NumArguments > F.Arguments.size() ||
        !hasOperands(M, F, I))
      return false;
    for (const Argument &A : F.argumentsOf(I))
      if (A.Value >= Index || !in(A.Type, M.Types) ||
          !noneOrIn(A.Loc, M.Locs) || !noneOrIn(A.Uncast, M.Types))
        return false;
    if (I.endsBlock() && Index + 1 < F.Code.size() &&
        (!in(NextBlock, F.Blocks) || F.Blocks[NextBlock++] != Index + 1))
      return false;
  }
  return !F.Code.empty() && F.Code.back().endsBlock() &&
         NextBlock == F.Blocks.size() &&
         all_of(F.Locals, [&](const LocalVariable &L) {
           return in(L.Type, M.Types) && noneOrIn(L.Loc, M.Locs);
         });
}

static bool isWellFormed(const Module &M, const Type &T) {
  const bool HasElement =
      T.Kind == TypeKind::Pointer || T.Kind == TypeKind::Array;
  return T.Kind <= TypeKind::Record &&
         (HasElement ? in(T.Element, M.Types) : T.Element == None) &&
         all_of(T.Fields,
                [&](const Field &F) { return in(F.Type, M.Types); }) &&
         all_of(T.Arguments, [&](TypeId Id) { return in(Id, M.Types); }) &&
         all_of(T.Hooks,
                [&](const Hook &H) { return in(H.Function, M.Symbols); });
}

static bool isWellFormed(const Module &M, const Symbol &S) {
  return S.Kind <= SymbolKind::VTable && S.Runs <= ExecutionSpace::Kernel &&
         S.Lives <= Storage::DynamicShared && in(S.Type, M.Types) &&
         noneOrIn(S.Loc, M.Locs) && noneOrIn(S.Body, M.Functions) &&
         noneOrIn(S.DeviceBody, M.Functions) &&
         all_of(S.Parameters,
                [&](const Parameter &P) { return in(P.Type, M.Types); }) &&
         all_of(S.Entries, [&](const VirtualEntry &E) {
           return in(E.Function, M.Symbols);
         });
}

bool isWellFormed(const Module &M) {
  auto Check = [&](const auto &Item) { return isWellFormed(M, Item); };
  return all_of(
             M.Files,
             [&](const File &F) { return noneOrIn(F.IncludedAt, M.Locs); }) &&
         all_of(M.Locs,
                [&](const Loc &L) {
                  return in(L.File, M.Files) &&
                         (L.Spelled == None ||
                          (in(L.Spelled, M.Locs) && &M.Locs[L.Spelled] > &L));
                }) &&
         all_of(M.Members,
                [&](const Member &Field) {
                  return in(Field.Class, M.Types) && in(Field.Type, M.Types);
                }) &&
         all_of(M.Types, Check) && all_of(M.Symbols, Check) &&
         all_of(M.Functions.ids(), [&](FunctionId Id) {
           const std::optional<Function> F = M.Functions.tryLoad(Id);
           return F && F->Symbol == M.Functions.symbolOf(Id) && Check(*F) &&
                  M.Functions.describes(Id, *F);
         });
}

} // namespace cuptr::ir
