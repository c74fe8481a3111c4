#include "checker/engine/pointsto/Boundary.h"

#include "llvm/Support/Path.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine::pointsto {

static StringRef folderOf(SourceRef Where) {
  return Where ? sys::path::parent_path(Where.Module->Files[Where->File].Path)
               : "";
}

/// The folders that declare or define the functions that were read. A folder
/// with none of them holds another's library, which knows nothing of ours.
static StringSet<> ownFolders(const Program &Whole) {
  StringSet<> Folders;
  for (const Unit &In : Whole.Units)
    for (auto [Declared, Bound] : zip(In.Module->Symbols, In.Entities))
      if (Declared.Kind == ir::SymbolKind::Function && Bound->HostBody &&
          (*Bound)->Link == ir::Linkage::External)
        Folders.insert(folderOf({In.Module, Declared.Loc}));
  return Folders;
}

void Boundary::survey() {
  const StringSet<> Own = ownFolders(Whole);
  DenseSet<const Entity *> Called;
  for (const Entity &E : Whole.Entities)
    Called.insert_range(E.Callees);
  for (const Unit &In : Whole.Units)
    for (const auto &[Name, Loc] : In.Module->UnreadNames)
      BrokenNames.try_emplace(
          Name, Flows.keep({Cause::UnreadCode, {In.Module, Loc}}));
  for (const Entity &E : Whole.Entities) {
    if (!E.isUnreadFunction() || !Called.contains(&E) || E->PureVirtual)
      continue;
    const Loss *Why = Flows.keep({Cause::UnknownCall, E.where(), E.name()});
    // A library of others has a namespace of its own.
    if (!UnreadFunction &&
        (Own.contains(folderOf(E.where())) || !E.isThirdParty()))
      UnreadFunction = Why;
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
  const Loss *Why = BrokenNames.lookup(QualifiedName);
  return Why ? Why
             : BrokenNames.lookup(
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
