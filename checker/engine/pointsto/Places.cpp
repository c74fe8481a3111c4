// The memory of the points-to graph: fields, copies and escapes.
#include "checker/engine/base/Budgets.h"
#include "checker/engine/pointsto/Graph.h"

using namespace llvm;

namespace cuptr::engine::pointsto {

PlaceId Graph::newPlace(unsigned Depth) { return Places.add({.Depth = Depth}); }

PlaceId Graph::newSite(const Pointees &Description, const Entity *Global) {
  return Places.add({Global, Descriptions.add(Description)});
}

NodeId Graph::stored(PlaceId Id) {
  if (Places[Id].Stored == NoNode) {
    const NodeId New = Places[Id].Stored = newNode();
    flow(New, loaded(Id));
  }
  return Places[Id].Stored;
}

NodeId Graph::loaded(PlaceId Id) {
  if (Places[Id].Loaded == NoNode)
    Places[Id].Loaded = newNode();
  return Places[Id].Loaded;
}

NodeId Graph::writtenThrough(NodeId Address) {
  const PlaceId Witness = newPlace(0);
  addPlace(Address, Witness);
  return loaded(Witness);
}

DenseSet<NodeId> Graph::sharedMembers() const {
  DenseSet<NodeId> Found;
  for (const auto &[Key, Id] : FieldPlaces)
    if (Key.first == Outside && Places[Id].Stored != NoNode)
      Found.insert(Places[Id].Stored);
  return Found;
}

bool Graph::hasRoomFor(PlaceId Object, const Member &Field) {
  if (Object == Outside || FieldPlaces.contains({Object, &Field}))
    return true;
  if (!Field.KeyedByOwner || Places[Object].Depth >= budget::OwnerDepth)
    return false;
  // Buffers are what is worth telling apart.
  const size_t Limit = Field.Library || Field.HoldsBuffer
                           ? budget::BufferOwnerFactor * OwnersPerMember
                           : OwnersPerMember;
  SmallVector<PlaceId, 0> &Own = Keyed[&Field];
  if (Own.size() < Limit)
    return true;
  // From now on, an object with a place of its own may be a copy of one
  // without.
  if (Own.size() == Limit) {
    Own.push_back(Outside);
    for (const PlaceId Id : SmallVector<PlaceId, 0>(ArrayRef(Own).drop_back()))
      link(fieldOf(Outside, Field), Id);
  }
  return false;
}

PlaceId Graph::fieldOf(PlaceId Object, const Member &Field) {
  if (!hasRoomFor(Object, Field))
    Object = Outside;
  const auto [Entry, IsNew] =
      FieldPlaces.try_emplace({Object, &Field}, Places.size());
  if (!IsNew)
    return Entry->second;
  const PlaceId Id = newPlace(Places[Object].Depth + 1);
  Work += 16;
  if (Object == Outside) {

    if (const Loss *Why = WhyOpen(Field))
      escapePlace(Id, Why);
    return Id;
  }
  Place &Owner = Places[Object];
  Owner.Fields.emplace_back(&Field, Id);
  Keyed[&Field].push_back(Id);
  // A pointer stored through a cast may be read as any field.
  flow(stored(Object), stored(Id));
  if (const Loss *Why = WhyOpen(Field); Why && Why->Why == Cause::UnreadCode)
    escapePlace(Id, Why);
  if (Owner.Overwritten)
    passOverwrite(Field, Id, Owner.Overwritten);
  if (Owner.Disclosed)
    passDisclosure(Field, Id, Owner.Disclosed);
  for (size_t Index = 0; Index < Owner.Copies.size(); ++Index)
    link(Id, fieldOf(Owner.Copies[Index], Field));
  return Id;
}

void Graph::link(PlaceId From, PlaceId To) {
  if (From == To || isOverBudget() || !Links.insert({From, To}).second)
    return;
  Work += 16;
  Place &Source = Places[From];
  Source.Copies.push_back(To);
  flow(stored(From), stored(To));
  if (Source.Overwritten)
    overwritePlace(To, Source.Overwritten);
  for (size_t Index = 0; Index < Source.Fields.size(); ++Index) {
    const auto [Field, Id] = Source.Fields[Index];
    link(Id, fieldOf(To, *Field));
  }
}

/// Unread code can do more than our users, and they more than a library.
static bool isNews(const Loss *Known, const Loss *New) {
  return !Known || std::pair(Known->isUnreadCode(), Known->FromUser) <
                       std::pair(New->isUnreadCode(), New->FromUser);
}

/// A library cannot name the project's members. It can only move whole objects
/// about, so that all which it holds may come to be alike.
static bool canName(const Loss &Writer, const Member &Field) {
  return Field.Library || (Writer.isUnreadCode() && !Field.Sealed);
}

void Graph::passOverwrite(const Member &Field, PlaceId Id, const Loss *Why) {
  if (canName(*Why, Field))
    overwritePlace(Id, Why);
  else
    link(fieldOf(Outside, Field), Id);
}

void Graph::passDisclosure(const Member &Field, PlaceId Id, const Loss *Why) {
  if (canName(*Why, Field))
    disclosePlace(Id, Why);
  else
    link(Id, fieldOf(Outside, Field));
}

void Graph::overwritePlace(PlaceId Id, const Loss *Why) {
  Place &Target = Places[Id];
  if (Id == Outside || !isNews(Target.Overwritten, Why))
    return;
  Target.Overwritten = Why;
  flow(unknown(Why), loaded(Id));
  for (size_t Index = 0; Index < Target.Fields.size(); ++Index)
    passOverwrite(*Target.Fields[Index].first, Target.Fields[Index].second,
                  Why);
  for (size_t Index = 0; Index < Target.Copies.size(); ++Index)
    overwritePlace(Target.Copies[Index], Why);
}

void Graph::disclosePlace(PlaceId Id, const Loss *Why) {
  Place &Target = Places[Id];
  if (Id == Outside || !isNews(Target.Disclosed, Why))
    return;
  Target.Disclosed = Why;
  if (Target.Global && (*Target.Global)->Kind == ir::SymbolKind::Function)
    return OnEscapedFunction(*Target.Global, Why);
  escape(stored(Id), Why);
  for (size_t Index = 0; Index < Target.Fields.size(); ++Index)
    passDisclosure(*Target.Fields[Index].first, Target.Fields[Index].second,
                   Why);
}

void Graph::escapePlace(PlaceId Target, const Loss *Why) {
  overwritePlace(Target, Why);
  disclosePlace(Target, Why);
}

} // namespace cuptr::engine::pointsto
