#include "checker/engine/exec/StrayPointers.h"

#include "checker/engine/exec/Run.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

void StrayPointers::noteDeath(const Region &Block) {
  if (Block.Id >= UsedBelow && Block.Memory != Space::Pageable)
    DiedUnused.insert(&Block);
}

void StrayPointers::noteUse() { UsedBelow = Ongoing.Make.regionCount(); }

static bool isStream(const Actual &Given) {
  return Given.Type.is(TypeKind::Pointer) &&
         Given.Type.element()->Tag == "CUstream_st";
}

void StrayPointers::handOver(State &S, const Entity &Callee,
                             const Call &Details) {
  noteUse();
  if (DiedUnused.empty() || (Callee->Runs != ir::ExecutionSpace::Kernel &&
                             none_of(Details.Arguments, isStream)))
    return;
  Memory &Mem = Ongoing.Mem;
  for (const Actual &Given : Details.Arguments) {
    const Pointer Holder = Mem.resolve(S, Given.Held);
    if (!Given.Type || !Given.Type.referent().is(TypeKind::Record) ||
        !Holder.single())
      continue;
    // The function that has the structure is the one to keep the tensor too.
    Site At = Ongoing.here(Details.Where);
    SourceRef Where = Given.Where;
    StringRef Receiver = Callee.name();
    const Activation *Owner = Holder.single()->Base->Origin.Stack;
    for (const Activation *Frame = At.Stack; Frame && Owner;
         Frame = Frame->Caller)
      if (Frame->Caller == Owner &&
          !Frame->Function->name().contains("(lambda)")) {
        At = {Where = Frame->Call, Owner};
        Receiver = Frame->Function->name();
      }
    Mem.forEachValue(S, *Holder.single(), Given.Extent, [&](const Value *Held) {
      if (!Held->holdsPointer())
        return;
      const Operand Field{Mem.resolve(S, Held), Where};
      if (Field.Address.all([&](const Target &T) {
            return T.Released && DiedUnused.contains(T.Base);
          }))
        Ongoing.Events.emit(S, Demand{At, Field, Receiver, GlobalMemory});
    });
  }
}

} // namespace cuptr::engine
