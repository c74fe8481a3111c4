// Where the order of a set's members means nothing, their hashes are added up.
#include "checker/engine/schedule/Fingerprints.h"

#include "checker/ir/Digests.h"
#include "checker/support/Hash.h"

using namespace llvm;

namespace cuptr::engine {

static uint64_t hashOf(SourceRef Where) {
  return Where ? ir::digestOfLoc(*Where.Module, Where.Id) : 0;
}

static uint64_t hashOf(const Loss *Lost) {
  if (!Lost)
    return 0;
  const auto &[Why, Where, Subject, FromUser] = *Lost;
  return Hash(Why, hashOf(Where), Subject, FromUser);
}

static uint64_t hashOf(const Allocation *Allocator) {
  if (!Allocator)
    return 0;
  Hash All(Allocator->Kinds.bits(), Allocator->Align, Allocator->Zeroed,
           Allocator->Pooled);
  for (const std::string &Name : Allocator->ReleasedBy)
    All.add(Name);
  return All;
}

uint64_t Fingerprints::nameOf(Reference Named) const {
  const auto [In, Symbol] = Named;
  // The largest keys are the map's own.
  return Hash(Units[In->Position], In->Module->Symbols[Symbol].Digest) >> 1;
}

uint64_t Fingerprints::nameOf(const Tag &Which) {
  return Hash(Which.Field->Name) >> 1;
}

uint64_t Fingerprints::identityOf(const Entity *Function) const {
  return Function ? Hash(Units[Function->In->Position], (*Function)->Name)
                  : Hash();
}

uint64_t Fingerprints::of(const Pointees *Found) {
  if (!Found)
    return 0;
  const auto [Entry, IsNew] = Targets.try_emplace(Found);
  const auto &[Kinds, Why, Name, Where, IsVariable, Allocator, Align, Interior,
               MayBeUnset, OwnOrSupplied, Tag] = *Found;
  if (IsNew)
    Entry->second = Hash(Kinds.bits(), hashOf(Why), Name, hashOf(Where),
                         IsVariable, hashOf(Allocator), Align, Interior,
                         MayBeUnset, OwnOrSupplied, Tag ? Tag->Name : "");
  return Entry->second;
}

/// A shared clone counts for its own function.
uint64_t Fingerprints::of(const Clone &Context) {
  Hash All;
  for (const auto &[Value, Found] : Context.Pointers)
    All.add(Value, of(Found));
  for (const auto &[At, Found] : Context.Destinies)
    All.add(At, Found.Needs, hashOf(Found.Example));
  for (const auto &[Call, Callee] : Context.Callees)
    All.add(Call, Callee->IsShared ? 1 : of(*Callee));
  return All;
}

void Fingerprints::addDeclarations() {
  for (const Entity &E : Known.Whole.Entities)
    Declarations.push_back(Hash(nameOf(E), E.UsesCuda, std::min(E.Callers, 2U),
                                E.AddressTaken, E.Written, E.WrittenUnseen,
                                E.UsedOnDevice, E.NamedOnHost, E.Mirrored));
}

uint64_t Fingerprints::of(const Summary &Does) const {
  const auto &[Weight, TouchesCuda, Registers, UnreadCode, Parameters,
               WrittenMembers, Globals, WrittenGlobals] = Does;
  uint64_t Written = 0;
  for (const unsigned Id : WrittenMembers)
    Written += Members[Id];
  Hash All(Weight, TouchesCuda, Registers, hashOf(UnreadCode), Written);
  for (const auto &[Direct, Indirect, Given] : Parameters)
    All.add(Direct, Indirect, Given.bits());
  for (const unsigned Id : Globals)
    All.add(Declarations[Id], WrittenGlobals.test(Id));
  return All;
}

uint64_t Fingerprints::factsOf(const Entity &E) {
  if (Facts[E.Id])
    return Facts[E.Id];
  const PointsTo &Solution = Known.Pointers;
  const Tag *Holder = Solution.tagHolding(E);
  return Facts[E.Id] = Hash(
             Declarations[E.Id], of(Known.SummaryOf[E]),
             Pointers.lookup(E.HostBody), Pointers.lookup(E.DeviceBody),
             Solution.isDead(E), Solution.hasUnseenCallers(E),
             Solution.isNamedByBrokenCode(E), Holder ? nameOf(*Holder) : 0);
}

void Fingerprints::addPointers() {
  const PointsTo &Solution = Known.Pointers;
  for (const Clone &Next : Solution.Clones)
    if (Next.IsShared)
      Pointers[Next.Code] += of(Next);
  for (const auto &[Key, Merged] : Solution.Merged)
    Pointers[Key.first] += Hash(Key.second, Merged->IsShared ? 1 : of(*Merged));
  for (const auto &[Key, Called] : Solution.Targets) {
    Hash All(Key.second, Called.Open);
    for (const Entity *Function : Called.Functions)
      All.add(nameOf(*Function));
    Pointers[Key.first] += All;
  }
}

void Fingerprints::addMembers() {
  Members.resize(Known.Whole.Members.size());
  for (const auto &Entry : Known.Whole.Members) {
    const auto &[Id, Name, Class, Library, HoldsPointers, HoldsBuffer,
                 MayDescribePointer, MayDescribeDerived, KeyedByOwner, Sealed,
                 HasUnreadWriters] = Entry.second;
    Background += Members[Id] = Hash(
        Name, Class, Library, HoldsPointers, HoldsBuffer, MayDescribePointer,
        MayDescribeDerived, KeyedByOwner, Sealed, HasUnreadWriters);
  }
  for (const auto &[Owner, Parts] : Known.Whole.Parts)
    for (const StringRef Part : Parts)
      Background += Hash(Owner, Part);
}

void Fingerprints::addTags() {
  const PointsTo &Solution = Known.Pointers;
  for (const Tag &Next : make_second_range(Solution.Tags)) {
    Tags[nameOf(Next)] = &Next;
    Hash All(nameOf(Next), Next.Offset, Next.Type.Kind, Next.Type.Size,
             Next.Type.Signed);
    for (const auto &[Number, Kinds] : Next.Values)
      All.add(Number, Kinds.bits());
    Background += All;
    for (const Entity *Setter : Next.Setters)
      Background += Hash(All, identityOf(Setter));
  }
  for (const auto &[Pointer, Kinds] : Solution.ByTag) {
    Hash All(Pointer->Name);
    for (const auto &[By, Cases, Otherwise] : Kinds) {
      All.add(nameOf(*By), of(Otherwise));
      for (const auto &[Value, Held] : Cases)
        All.add(Value.Number, identityOf(Value.Function), of(Held));
    }
    Background += All;
  }
}

Fingerprints::Fingerprints(const Survey &Known)
    : Known(Known), Facts(Known.Whole.Entities.size()) {
  const Program &Whole = Known.Whole;
  for (const Unit &In : Whole.Units)
    Units.push_back(
        Hash(In.Module->Path, In.Module->PerThreadStreams, In.Borrowed));
  for (const Unit &In : Whole.Units)
    for (auto [Symbol, Bound] : enumerate(In.Entities))
      if (const auto [Entry, IsNew] =
              ByName.try_emplace(nameOf({&In, Symbol}), Bound);
          !IsNew && Entry->second &&
          (Bound->HostBody || (*Bound)->Kind != ir::SymbolKind::Function) &&
          Entry->second != Bound)
        Entry->second = nullptr;
  Hash All(Whole.Main != nullptr, Whole.RegistersMemory, Whole.LooksUpVariables,
           Whole.QueriesPageableAccess, Known.Pointers.isOverBudget());
  // Not by the linker's name, which in a lambda changes with its place.
  for (const Entity *Variable : Whole.DeviceVariables)
    All.add(Units[Variable->In->Position], (*Variable)->Qualified,
            (*Variable)->Lives, Variable->Written, Variable->WrittenUnseen);
  Background = All;
  addDeclarations();
  addPointers();
  addMembers();
  addTags();
}

} // namespace cuptr::engine
