#include "checker/engine/program/Scan.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;

namespace cuptr::engine {

/// Notes which symbols a call copies to or from their own shadows.
static void scanSymbolCopy(Entity &Function, const ir::Function &Code,
                           const ir::Instr &Call,
                           SmallVectorImpl<Entity *> &Uploaded) {
  const Entity &Callee = *Function.In->Entities[Call.Ref];
  const Model *Row = Callee.Api;
  const ArrayRef<ir::Argument> Arguments = Code.argumentsOf(Call);
  auto VariableAt = [&](const Formula &Operand) -> Entity * {
    const std::optional<size_t> Position =
        Operand.path()
            ? Row->position(Operand.path()->Name, *Callee.Declaration)
            : std::nullopt;
    const ir::Instr *Root = Position && *Position < Arguments.size()
                                ? rootGlobal(Code, Arguments[*Position].Value)
                                : nullptr;
    return Root ? Function.In->Entities[Root->Ref] : nullptr;
  };
  Entity *Symbol = nullptr;
  if (Row && Row->Symbol)
    Symbol = VariableAt(Row->Symbol->Symbol);
  if (Row && Row->Copy && (Row->Copy->ToSymbol || Row->Copy->FromSymbol)) {
    const bool Upload = static_cast<bool>(Row->Copy->ToSymbol);
    Symbol = VariableAt(Upload ? Row->Copy->ToSymbol : Row->Copy->FromSymbol);
    if (Symbol &&
        Symbol == VariableAt(Upload ? Row->Copy->From : Row->Copy->To))
      Symbol->Mirrored = true;
    if (Symbol && Upload)
      Uploaded.push_back(Symbol);
  }
}

/// What one instruction does to pointers in memory.
static Traffic trafficOf(const ir::Instr &I, const ir::Function &Code,
                         const Unit &In) {
  const TypeRef Type{In.Module, I.Type};
  auto LeadsToPointers = [&](const ir::Argument &Given) {
    const TypeRef Passed{In.Module,
                         Given.Uncast == None ? Given.Type : Given.Uncast};
    const TypeRef Held =
        Passed.is(ir::TypeKind::Pointer) ? Passed.element() : Passed;
    return (Held.isObject() || Held.is(ir::TypeKind::Pointer)) &&
           holdsPointers(Held);
  };
  bool Moves = false;
  switch (I.Kind) {
  case Op::Load:
    if (Type.is(ir::TypeKind::Pointer) && !isBuffer(Type))
      return Traffic::ReachesObjects;
    [[fallthrough]];
  case Op::Store:
    Moves = Type.is(ir::TypeKind::Pointer);
    break;
  case Op::Copy:
    Moves = holdsPointers(Type);
    break;
  case Op::Launch:
  case Op::Opaque:
    Moves = I.Kind == Op::Launch || I.Sub;
    break;
  case Op::Call:
    Moves = I.Ref == None || I.isVirtualCall() ||
            In.Entities[I.Ref]->isUnreadFunction() ||
            (!In.Entities[I.Ref]->HostBody &&
             any_of(Code.argumentsOf(I), LeadsToPointers));
    break;
  default:
    break;
  }
  return Moves ? Traffic::MovesPointers : Traffic::None;
}

static bool isTelling(const ir::Instr &I, const Entity *Named) {
  return I.Kind == Op::Launch || I.Kind == Op::Store ||
         (I.Kind == Op::Cast && I.Align > 1) ||
         (I.Kind == Op::Call && Named &&
          (Named->HostBody ||
           (Named->Api && (Named->UsesCuda || Named->Api->Release))));
}

void scan(Entity &Function, Body &Source, Side Runs) {
  const ir::Function Code = Source.load();
  auto Write = [&](ir::Reg Address) -> Entity * {
    const ir::Instr *Root = rootGlobal(Code, Address);
    Entity *Variable = Root ? Function.In->Entities[Root->Ref] : nullptr;
    if (!Variable || (*Variable)->Kind != ir::SymbolKind::Variable ||
        Variable == &Function)
      return nullptr;
    Variable->Written = true;
    Function.WrittenGlobals.insert(Variable);
    return Variable;
  };
  SmallVector<Entity *> Uploaded, Assigned;
  bool IsTelling = false;
  Function.Instructions =
      std::max<uint64_t>(Function.Instructions, Code.Code.size());
  for (const auto &[Index, I] : enumerate(Code.Code)) {
    Function.Handles =
        std::max(Function.Handles, trafficOf(I, Code, *Function.In));
    for (const ir::Argument &Given : Code.argumentsOf(I))
      Write(Given.Value);
    Entity *Named = I.namesSymbol() ? Function.In->Entities[I.Ref] : nullptr;
    IsTelling |= isTelling(I, Named);
    if (I.endsBlock())
      Source.Telling.push_back(std::exchange(IsTelling, false) &&
                               I.Kind != Op::Stop);
    switch (I.Kind) {
    case Op::Param:
      Source.Parameters.emplace_back(Index, I.Ref);
      break;
    case Op::Global:
      if ((*Named)->Kind == ir::SymbolKind::Variable) {
        Function.Globals.insert(Named);
        Function.UsesCuda |= (*Named)->Lives != ir::Storage::Host;
        Named->UsedOnDevice |= Runs == Side::Device && Named != &Function;
        Named->NamedOnHost |= Runs == Side::Host;
      } else {
        Named->AddressTaken = true;
      }
      break;
    case Op::Store:
      Write(I.B);
      [[fallthrough]];
    case Op::Copy:
    case Op::Zero:
      if (Entity *Variable = Write(I.A); Variable && Runs == Side::Host)
        Assigned.push_back(Variable);
      break;
    case Op::Set:
    case Op::Return:
    case Op::Binary:
      Write(I.A);
      Write(I.B);
      break;

    case Op::Launch:
    case Op::Call:
      Write(I.B);
      if (Named) {
        Named->Callers += Function.Callees.insert(Named);
        scanSymbolCopy(Function, Code, I, Uploaded);
      }
      Function.Launches |= I.Kind == Op::Launch;

      break;
    default:
      break;
    }
  }
  Function.UsesCuda |= Function.Launches;
  for (Entity *Variable : Assigned)
    Variable->Mirrored |= is_contained(Uploaded, Variable);
}

} // namespace cuptr::engine
