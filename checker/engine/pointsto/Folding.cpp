#include "checker/engine/pointsto/Folding.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;
using cuptr::ir::Reg;

namespace cuptr::engine::pointsto {

static Constant compare(ir::Predicate Test, Constant A, Constant B) {
  // Small natural numbers compare alike in every type.
  if (!A || !B || !isUInt<7>(*A) || !isUInt<7>(*B))
    return std::nullopt;
  switch (Test) {
  case ir::Predicate::Eq:
    return *A == *B;
  case ir::Predicate::Ne:
    return *A != *B;
  case ir::Predicate::Lt:
    return *A < *B;
  case ir::Predicate::Le:
    return *A <= *B;
  }
  return std::nullopt;
}

static void fold(const ir::Function &F, const Unit &In,
                 ArrayRef<Constant> Arguments,
                 MutableArrayRef<Constant> Values) {
  // What is assigned just once has one value wherever it may be read.
  SmallDenseMap<uint32_t, unsigned> LocalWrites, MemberWrites;
  auto MemberOfThis = [&](Reg Address) {
    const ir::Instr &I = F.Code[Address];
    return I.Kind == Op::Field && F.Code[I.A].Kind == Op::Param &&
                   F.Code[I.A].Ref == 0
               ? I.Ref
               : None;
  };
  bool CallsProject = false;
  for (const ir::Instr &I : F.Code) {
    if (I.Kind == Op::Set)
      ++LocalWrites[I.Ref];
    else if (I.Kind == Op::Store && F.Code[I.A].Kind == Op::Field &&
             F.Code[I.A].Ref != None)
      ++MemberWrites[F.Code[I.A].Ref];
    // Such a call may change a member, unless it is not given the object.
    for (const ir::Argument &Given : F.argumentsOf(I))
      CallsProject |= F.Code[Given.Value].Kind == Op::Param &&
                      F.Code[Given.Value].Ref == 0 &&
                      !In.Module->Types[Given.Type].ConstPointee;
  }
  SmallDenseMap<uint32_t, Constant> Locals, Members;
  const Reg FirstBlockEnd = F.Blocks.size() > 1 ? F.Blocks[1] : F.Code.size();
  for (auto [Index, I] : enumerate(F.Code))
    switch (I.Kind) {
    case Op::Const:
      Values[Index] = I.Imm;
      break;
    case Op::Param:
      Values[Index] = I.Ref < Arguments.size() ? Arguments[I.Ref] : Constant();
      break;
    case Op::Cast:
      if (Values[I.A] && isUInt<7>(*Values[I.A]))
        Values[Index] = Values[I.A];
      break;
    case Op::Compare:
      Values[Index] =
          compare(static_cast<ir::Predicate>(I.Sub), Values[I.A], Values[I.B]);
      break;
    case Op::Set:
      if (LocalWrites[I.Ref] == 1)
        Locals[I.Ref] = Values[I.A];
      break;
    case Op::Get:
      Values[Index] = Locals.lookup(I.Ref);
      break;
    case Op::Store:
      if (const uint32_t Field = MemberOfThis(I.A);
          Field != None && MemberWrites[Field] == 1 && Index < FirstBlockEnd &&
          !CallsProject &&
          In.Module->Types[I.Type].Kind != ir::TypeKind::Pointer)
        Members[Field] = Values[I.B];
      break;
    case Op::Load:
      if (const uint32_t Field = MemberOfThis(I.A); Field != None)
        Values[Index] = Members.lookup(Field);
      break;
    default:
      break;
    }
}

Folding::Folding(const ir::Function &Code, const Unit &In,
                 ArrayRef<Constant> Arguments)
    : Registers(Code.Code.size()), ReachableBlocks(Code.Blocks.size()) {
  fold(Code, In, Arguments, Registers);
  SmallVector<uint32_t> Work{0};
  while (!Work.empty()) {
    const uint32_t Block = Work.pop_back_val();
    if (ReachableBlocks.test(Block))
      continue;
    ReachableBlocks.set(Block);
    const ir::Instr &Last = Code.Code[Code.endOf(Block) - 1];
    const Constant Test = Last.Kind == Op::Branch ? Registers[Last.A] : 1;
    if ((Last.Kind == Op::Jump || Last.Kind == Op::Branch) && Test != 0)
      Work.push_back(Last.Ref);
    if (Test.value_or(0) == 0)
      Work.push_back(Last.Imm);
  }
}

} // namespace cuptr::engine::pointsto
