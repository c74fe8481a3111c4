// Takes a path that throws to its handler. The destructors on the way do not
// run, so what they would release stays alive.
#include "checker/engine/base/Budgets.h"
#include "checker/engine/exec/Frame.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using cuptr::ir::Op;

namespace cuptr::engine {

void Frame::raise(Unwinding::Thrown Exception) {
  Unwinding &Exceptions = Ongoing.Exceptions;
  if (!Exceptions.Awaited || Exceptions.Paths.size() >= budget::ThrowsPerCall)
    return;
  Mem.settle(Exception.From);
  Exceptions.Paths.push_back(std::move(Exception));
}

const ir::Instr *Frame::guardOf(const ir::Instr &Call) const {
  const ir::Instr &Next = Code.Code[registerOf(Call) + 1];
  return Next.Kind == Op::Builtin &&
                 Next.Sub == static_cast<uint8_t>(ir::Builtin::Threw)
             ? &Code.Code[registerOf(Next) + 1]
             : nullptr;
}

const Value *Frame::guardedCall(State &S, const ir::Instr &I) {
  Unwinding Outer = std::exchange(Ongoing.Exceptions, {.Awaited = true});
  const Value *Result = call(S, I);
  Unwinding Inner = std::exchange(Ongoing.Exceptions, std::move(Outer));
  for (Unwinding::Thrown &Exception : Inner.Paths) {
    Exception.From.Slots = S.Slots;
    dispatch(std::move(Exception), guardOf(I)->Ref);
  }
  return Result;
}

void Frame::dispatch(Unwinding::Thrown Exception, uint32_t Block) {
  while (true) {
    const ir::Instr &First = Code.Code[Code.Blocks[Block]];
    const ir::Instr &Last = Code.Code[Code.endOf(Block) - 1];
    if (Last.Kind == Op::Stop)
      return raise(std::move(Exception));
    if (Last.Kind == Op::Jump) {
      Block = Last.Ref;
      continue;
    }
    const StringRef Wanted = In.Module->Strings[First.Imm];
    if (Wanted.empty() || is_contained(split(Exception.Types, '\n'), Wanted))
      return arrive(Pending, Last.Ref, std::move(Exception.From));
    Block = static_cast<uint32_t>(Last.Imm);
  }
}

} // namespace cuptr::engine
