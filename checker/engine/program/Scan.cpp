#include "checker/engine/program/Scan.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

/// Notes which symbols a call copies to or from their own shadows.
static void scanSymbolCopy(const Unit &In,
                           const ir::Outline::CallWithGlobals &Call,
                           SmallVectorImpl<Entity *> &Uploaded) {
  const Entity &Callee = *In.Entities[Call.Callee];
  const Model *Row = Callee.Api;
  if (!Row || !Row->Copy || (!Row->Copy->ToSymbol && !Row->Copy->FromSymbol))
    return;
  auto VariableAt = [&](const Formula &Operand) -> Entity * {
    const std::optional<size_t> Position =
        Operand.path()
            ? Row->position(Operand.path()->Name, *Callee.Declaration)
            : std::nullopt;
    return Position && *Position < Call.Arguments.size() &&
                   Call.Arguments[*Position] != ir::None
               ? In.Entities[Call.Arguments[*Position]]
               : nullptr;
  };
  const bool Upload = static_cast<bool>(Row->Copy->ToSymbol);
  Entity *Symbol =
      VariableAt(Upload ? Row->Copy->ToSymbol : Row->Copy->FromSymbol);
  if (Symbol && Symbol == VariableAt(Upload ? Row->Copy->From : Row->Copy->To))
    Symbol->Mirrored = true;
  if (Symbol && Upload)
    Uploaded.push_back(Symbol);
}

static void scanGlobals(Entity &Function, const ir::Outline &Code, Side Runs) {
  const Unit &In = *Function.In;
  auto IsOtherVariable = [&](const Entity *Named) {
    return (*Named)->Kind == ir::SymbolKind::Variable && Named != &Function;
  };
  for (const ir::SymbolId Id : Code.Named) {
    Entity *Named = In.Entities[Id];
    if ((*Named)->Kind != ir::SymbolKind::Variable) {
      Named->AddressTaken = true;
      continue;
    }
    Function.Globals.insert(Named);
    Function.UsesCuda |= (*Named)->Lives != ir::Storage::Host;
    Named->UsedOnDevice |= Runs == Side::Device && Named != &Function;
    Named->NamedOnHost |= Runs == Side::Host;
  }
  for (const ir::SymbolId Id : Code.Exposed)
    if (Entity *Variable = In.Entities[Id]; IsOtherVariable(Variable)) {
      Variable->Written = true;
      Function.WrittenGlobals.insert(Variable);
    }
  SmallVector<Entity *> Uploaded;
  for (const ir::Outline::CallWithGlobals &Call : Code.CallsWithGlobals)
    scanSymbolCopy(In, Call, Uploaded);
  for (const ir::SymbolId Id : Code.Assigned)
    if (Entity *Variable = In.Entities[Id];
        Runs == Side::Host && IsOtherVariable(Variable))
      Variable->Mirrored |= is_contained(Uploaded, Variable);
}

static Traffic trafficOf(const ir::Outline &Code, const Unit &In) {
  auto AnyOf = [&](ArrayRef<ir::TypeId> Types, auto Holds) {
    return any_of(Types, [&](ir::TypeId Id) { return Holds({In.Module, Id}); });
  };
  auto IsPointer = [](TypeRef Type) { return Type.is(ir::TypeKind::Pointer); };
  auto GivesPointersAway = [&](std::pair<ir::SymbolId, ir::TypeId> Call) {
    const TypeRef Passed{In.Module, Call.second};
    const TypeRef Held = IsPointer(Passed) ? Passed.element() : Passed;
    return !In.Entities[Call.first]->HostBody &&
           (Held.isObject() || IsPointer(Held)) && holdsPointers(Held);
  };
  auto IsUnread = [&](ir::SymbolId Callee) {
    return In.Entities[Callee]->isUnreadFunction();
  };
  if (Code.Launches || Code.HasUnreadCode || !Code.HiddenCalls.empty() ||
      AnyOf(Code.Loaded, isBuffer) || AnyOf(Code.Stored, IsPointer) ||
      AnyOf(Code.Copied, holdsPointers) || any_of(Code.Callees, IsUnread) ||
      any_of(Code.PassedTypes, GivesPointersAway))
    return Traffic::MovesPointers;
  return AnyOf(Code.Loaded, IsPointer) ? Traffic::ReachesObjects
                                       : Traffic::None;
}

static BitVector tellingBlocksOf(const ir::Outline &Code, const Unit &In) {
  BitVector Telling(Code.Blocks.size());
  for (const auto [Block, Kind] : enumerate(Code.Blocks))
    Telling[Block] = Kind == ir::Outline::Telling;
  for (const auto [Id, Block] : Code.CallingBlocks)
    if (const Entity &Callee = *In.Entities[Id];
        Code.Blocks[Block] != ir::Outline::Stopping &&
        (Callee.HostBody ||
         (Callee.Api && (Callee.UsesCuda || Callee.Api->Release))))
      Telling.set(Block);
  return Telling;
}

void scan(Entity &Function, Body &Source, Side Runs) {
  const Unit &In = *Function.In;
  ir::Outline Code = In.Module->Functions.outline(Source.Id);
  Function.Instructions =
      std::max<uint64_t>(Function.Instructions, Code.Instructions);
  Function.Handles = std::max(Function.Handles, trafficOf(Code, In));
  Function.Launches |= Code.Launches;
  Function.UsesCuda |= Code.Launches;
  for (const ir::SymbolId Id : Code.Callees)
    In.Entities[Id]->Callers += Function.Callees.insert(In.Entities[Id]);
  scanGlobals(Function, Code, Runs);
  Source.Telling = tellingBlocksOf(Code, In);
  Source.Parameters = std::move(Code.Parameters);
  Source.HiddenCalls = std::move(Code.HiddenCalls);
}

} // namespace cuptr::engine
