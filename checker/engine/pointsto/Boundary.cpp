#include "checker/engine/pointsto/Boundary.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine::pointsto {

/// The first statement of a module that could not be read.
static SourceRef firstBrokenCode(const ir::Module &Module) {
  for (const ir::FunctionId Id : Module.Functions.ids())
    for (const ir::Instr &I : Module.Functions.load(Id).Code)
      if (I.Kind == ir::Op::Opaque && I.Sub && I.Loc != ir::None)
        return {&Module, I.Loc};
  return {};
}

void Boundary::survey() {
  DenseSet<const Entity *> Called;
  for (const Entity &E : Whole.Entities)
    Called.insert_range(E.Callees);
  for (const Unit &In : Whole.Units) {
    if (In.Module->UnreadNames.empty())
      continue;
    const Loss *Why =
        Flows.keep({Cause::UnreadCode, firstBrokenCode(*In.Module)});
    for (const std::string &Name : In.Module->UnreadNames)
      BrokenNames.try_emplace(Name, Why);
  }
  for (const Entity &E : Whole.Entities) {
    if (!E.isUnreadFunction() || !Called.contains(&E) || E->PureVirtual)
      continue;
    const Loss *Why = Flows.keep({Cause::UnknownCall, E.where(), E.name()});
    UnreadFunction = UnreadFunction ? UnreadFunction : Why;
    for (const ir::Parameter &Parameter : E->Parameters)
      open(E.type(Parameter.Type), Why);
    if (const TypeRef Result = E.type(E->Type))
      openFields(Result.is(TypeKind::Pointer) ? Result.element() : Result, Why,
                 /*Writable=*/true);
  }
}

void Boundary::open(TypeRef Given, const Loss *Why) {
  // A copy or a constant is safe itself, but what it points to is not.
  if (Given.is(TypeKind::Pointer))
    openFields(Given.element(), Why, !Given->ConstPointee);
  else if (Given)
    openFields(Given, Why, /*Writable=*/false);
}

void Boundary::openFields(TypeRef Class, const Loss *Why, bool Writable) {
  if (Class->Element != ir::None)
    return openFields(Class.element(), Why,
                      Class.is(TypeKind::Pointer) ? !Class->ConstPointee
                                                  : Writable);
  if (!Class.is(TypeKind::Record) ||
      !(Writable ? OpenClasses.try_emplace(Class->Name, Why).second
                 : SeenClasses.insert(Class->Name).second))
    return;
  for (const ir::Field &Field : Class->Fields) {
    const Member *Named = Whole.memberNamed(Class->Name, Field.Name);
    if (Named && Named->Sealed)
      continue;
    if (Named && Writable && Named->HoldsPointers)
      Flows.escapePlace(Flows.fieldOf(Graph::Outside, *Named), Why);
    openFields(Class.other(Field.Type), Why, Writable);
  }
  for (size_t Index = 0; Index < Class->Arguments.size(); ++Index)
    openFields(Class.argument(Index), Why, Writable);
}

const Loss *Boundary::whyNamedByBrokenCode(StringRef QualifiedName) const {
  return BrokenNames.lookup(
      QualifiedName.drop_front(QualifiedName.rfind(':') + 1));
}

const Loss *Boundary::whyOpen(const Member &Field) {
  if (Field.Library)
    return nullptr;
  if (const Loss *Why = whyNamedByBrokenCode(Field.Name))
    return Why;
  if (Field.Sealed)
    return nullptr;
  if (const Loss *Why = OpenClasses.lookup(Field.Class))
    return Why;
  return isFragment() || (!Whole.Main && Field.HasUnreadWriters)
             ? Flows.keep({Cause::OutsideTheScan, {}, Field.Class})
             : nullptr;
}

const Loss *Boundary::whyOpen(const Entity &Global) {
  if (const Loss *Why = whyNamedByBrokenCode(Global->Qualified))
    return Why;
  if (Global->Library)
    return Flows.keep({Cause::UnmodelledLibrary, Global.where()});
  const bool SetByName = Global.isDeviceVariable() && Whole.LooksUpVariables;
  if (Global->Defined && !Global->Broken && !SetByName &&
      (!Global->Exposed || Global->Const))
    return nullptr;
  return !Global->Defined || Global->Broken || SetByName || !Whole.Main
             ? Flows.keep(
                   {Cause::OutsideTheScan, Global.where(), Global.name()})
             : UnreadFunction;
}

} // namespace cuptr::engine::pointsto
