// Where the analysis starts: `main`, and the functions that others may call.
#include "checker/engine/pointsto/Builder.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine::pointsto {

void Builder::addRoot(const Entity &Function, const Loss *Why) {
  const Side Runs = sideOf(Function, Side::Host);
  if (!Function.body(Runs) || !Out.Roots.insert(&Function).second)
    return;
  openToCallers(sharedInstance(Function, Runs), Why);
  // Nothing says that it is the host which uses its object's pointers.
  if (Function->Runs == ir::ExecutionSpace::Both && Function->Method &&
      Function.DeviceBody)
    openToCallers(sharedInstance(Function, Side::Device), Why);
}

void Builder::openToCallers(const Instance &Root, const Loss *Why) {
  const Entity &Function = *Root.Function;
  for (auto [Parameter, Declared] :
       zip(Root.Parameters, Function->Parameters)) {
    if (Parameter == NoNode)
      continue;
    Flows.flow(Flows.unknown(Why), Parameter);
    // It may be any object that the program makes.
    if (const TypeRef Type = Function.type(Declared.Type);
        Type.is(TypeKind::Pointer) && Type.element().is(TypeKind::Record))
      Flows.flow(objectsOf(Type.element()->Name), Parameter, Flow::Contents);
  }
  if (Root.ResultAddress != NoNode)
    Flows.flow(Flows.unknown(Why), Root.ResultAddress);
  if (Root.Returned != NoNode)
    Flows.escape(Root.Returned, Why);
}

void Builder::addUncalled(function_ref<bool(const Entity &)> Wanted) {
  DenseSet<const Entity *> Called;
  for (const Entity &E : Whole.Entities)
    for (const Entity *Callee : E.Callees)
      if (Callee != &E)
        Called.insert(Callee);
  // Callers first: they may turn out to reach the others.
  for (const unsigned Rank : {0, 1, 2}) {
    for (const Entity &E : Whole.Entities)
      if (E->Kind == ir::SymbolKind::Function && !E->Library &&
          (Called.contains(&E) ? 2U : E.AddressTaken) == Rank &&
          !Instantiated.contains(&E) && Wanted(E))
        addRoot(E, Flows.keep({Cause::OutsideTheScan, E.where(), E.name(),
                               /*FromUser=*/true}));
    solve();
  }
}

/// A copy, a move or a swap. Called on unknown objects, it would only make all
/// of them alike.
static bool movesObjects(const Entity &Function) {
  if (Function->Parameters.size() != 2)
    return false;
  const TypeRef First = Function.type(Function->Parameters[0].Type),
                Second = Function.type(Function->Parameters[1].Type);
  return First.is(TypeKind::Pointer) && Second->Reference &&
         First.element().is(TypeKind::Record) &&
         First.element().Id == Second.element().Id;
}

bool Builder::solveLiveCode() {
  Outsiders.survey();
  for (const Entity &E : Whole.Entities)
    if (E->Kind == ir::SymbolKind::Variable && E.HostBody)
      sharedInstance(E, E->Lives == ir::Storage::Host || !E.DeviceBody
                            ? Side::Host
                            : Side::Device);
    else if (&E == Whole.Main)
      addRoot(E, Flows.keep({Cause::OutsideTheScan, E.where()}));
    else if (const Loss *Why = Outsiders.whyNamedByBrokenCode(E->Qualified);
             Why && !E->Library && !movesObjects(E)) {
      Out.NamedByBrokenCode.insert(&E);
      addRoot(E, Why);
    }
  solve();
  if (!Whole.Main)
    addUncalled(
        [](const Entity &E) { return !movesObjects(E) && !E.In->Borrowed; });
  for (const Entity &E : Whole.Entities)
    if (E.HostBody && !Instantiated.contains(&E) &&
        (Whole.Main || E.In->Borrowed))
      Out.Dead.insert(&E);
  if (Outsiders.hasOutsideCallers())
    addUncalled([&](const Entity &E) {
      return !movesObjects(E) && E->Exposed && E->Link == ir::Linkage::External;
    });
  return !Flows.isOverBudget();
}

void Builder::finish() {
  conclude(0);
  if (!Out.OverBudget)
    Tagged.conclude(*this);

  // What cannot run is analysed too, but changes nothing for what can.
  const size_t Live = Instances.size();
  addUncalled([](const Entity &E) { return !movesObjects(E); });
  conclude(Live);
  mergeClones();
}

} // namespace cuptr::engine::pointsto
