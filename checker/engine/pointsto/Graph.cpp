// Nodes and the edges between them. Places.cpp has the memory.
#include "checker/engine/pointsto/Graph.h"

#include "checker/engine/base/Budgets.h"

using namespace llvm;

namespace cuptr::engine::pointsto {

Graph::Graph(OpenMembers WhyOpen, unsigned OwnersPerMember)
    : WhyOpen(std::move(WhyOpen)), OwnersPerMember(OwnersPerMember) {
  Descriptions.add({});
  newPlace(0);
}

NodeId Graph::newNode() { return Nodes.add({}); }

const Loss *Graph::keep(const Loss &Why) {
  const uint64_t Rest = uint64_t{Why.Where.Id} << 32 | Why.Subject.size() << 9 |
                        static_cast<unsigned>(Why.Why) << 1 | Why.FromUser;
  const Loss *&Known =
      EqualLosses[{Why.Where.Module, Why.Subject.data(), Rest}];
  return Known ? Known : Known = &Losses[Losses.add(Why)];
}

void Graph::enqueue(NodeId Id) {
  if (!std::exchange(Nodes[Id].Queued, true))
    Queue.push_back(Id);
}

void Graph::addPlace(NodeId Pointer, PlaceId Target) {
  if (Nodes[Pointer].Places.add(PlaceSet(Target)))
    enqueue(Pointer);
}

NodeId Graph::addressOf(PlaceId Site) {
  const NodeId Id = newNode();
  Nodes[Id].Sites = PlaceSet(Site);
  addPlace(Id, Site);
  return Id;
}

NodeId Graph::allocate(const Pointees &Description, bool HoldsPointers) {
  if (Description.Kinds.has(Space::Pageable))
    return addressOf(newSite(Description));
  const auto [Shared, IsNew] = SharedSites.try_emplace(
      {Description.Where.Module, Description.Where.Id, Description.Allocator});
  if (IsNew)
    Shared->second = newSite(Description);
  const NodeId Id = newNode();
  Nodes[Id].Sites = PlaceSet(Shared->second);
  addPlace(Id, HoldsPointers ? newPlace(0) : Shared->second);
  return Id;
}

NodeId Graph::plainData(const Pointees &Description) {
  // No warning rests on which of a thread's variables it is.
  const SourceRef Where =
      Description.Kinds.has(Space::Local) ? SourceRef() : Description.Where;
  if (!Where && Description.Kinds.has(Space::Pageable))
    return addressOf(newSite(Description));
  const auto [Known, IsNew] = PlainData.try_emplace(
      Where ? std::pair(StringRef(Where.Module->Files[Where->File].Path),
                        Where->Offset)
            : std::pair(StringRef(""), 0U));
  return IsNew ? Known->second = addressOf(newSite(Description))
               : Known->second;
}

NodeId Graph::unknown(const Loss *Why) {
  const auto [Known, IsNew] = Unknowns.try_emplace(Why, Nodes.size());
  if (!IsNew)
    return Known->second;
  const NodeId Id = newNode();
  Nodes[Id].Why = Why;
  addPlace(Id, Outside);
  return Id;
}

NodeId Graph::null() {
  if (Null == NoNode)
    Nodes[Null = newNode()].MayBeNull = true;
  return Null;
}

static constexpr Loss TooMany{Cause::Budget};

bool Graph::addSites(LinkedNode &Target, const PlaceSet &Sites) {
  if (Target.FullOfSites) {
    for (const PlaceId Site : Sites)
      Places[Site].Unlisted = true;
    return false;
  }
  if (!Target.Sites.add(Sites))
    return false;
  Target.NewSites.add(Sites);
  Work += Sites.size();
  Target.FullOfSites = Target.Sites.size() > budget::PointsToSet;
  if (Target.FullOfSites && (!Target.Why || Target.Why->FromUser))
    Target.Why = &TooMany;
  return true;
}

bool Graph::addPlaces(LinkedNode &Target, const PlaceSet &Added) {
  if (Target.FullOfPlaces) {
    if (Target.Places.includes(Added))
      return false;
    for (const PlaceId Id : Added.without(Target.Places))
      Overflow.set(Id);
    return Target.Places.add(PlaceSet(Outside));
  }
  if (!Target.Places.add(Added))
    return false;
  Work += Added.size();
  Target.FullOfPlaces = Target.Places.size() > budget::PointsToSet;
  return true;
}

void Graph::propagate(const Node &Source, NodeId To, Flow What) {
  LinkedNode &Target = Nodes[To];
  bool Changed = false;
  auto Raise = [&](auto &Mine, auto Theirs) {
    if (!Mine && Theirs) {
      Mine = Theirs;
      Changed = true;
    }
  };
  Work += 4;
  if (What != Flow::Field && What != Flow::Sites)
    Changed |= addPlaces(Target, Source.Places);
  if (What != Flow::Contents)
    Changed |= addSites(Target, Source.Sites);
  if (What != Flow::Contents && What != Flow::Sites) {
    // A pointer that users may supply must have no other cause to be unknown.
    if (Target.Why && Target.Why->FromUser && Source.Why &&
        !Source.Why->FromUser)
      Target.Why = nullptr;
    Raise(Target.Why, Source.Why);
    Raise(Target.MayBeNull, Source.MayBeNull);
    Raise(Target.MayBeUnset, Source.MayBeUnset);
    Raise(Target.Interior, Source.Interior || What != Flow::Same);
  }
  if (Changed)
    enqueue(To);
}

void Graph::flow(NodeId From, NodeId To, Flow What) {
  if (From == To && What == Flow::Same)
    return;
  if (From != Null)
    Nodes[From].Edges.append(Edges, {From, To, What});
  propagate(Nodes[From], To, What);
}

void Graph::addUse(NodeId Pointer, const Use &New) {
  if (Pointer == Null)
    return;
  Nodes[Pointer].Uses.append(Uses, New);
  Nodes[Pointer].Escapes |=
      New.What == Use::Overwrite || New.What == Use::Disclose;
  for (const PlaceId Target : Nodes[Pointer].Visited)
    apply(New, Pointer, Target);
}

NodeId Graph::field(NodeId Object, const Member &Field) {
  const NodeId Id = newNode();
  flow(Object, Id, Flow::Field);
  if (Field.HoldsPointers && Field.KeyedByOwner)
    addUse(Object, {Use::Field, Id, &Field});
  else if (Field.HoldsPointers)
    addPlace(Id, fieldOf(Outside, Field));
  return Id;
}

NodeId Graph::load(NodeId Address) {
  const NodeId Id = newNode();
  addUse(Address, {Use::Load, Id});
  return Id;
}

void Graph::store(NodeId Address, NodeId Value) {
  addUse(Address, {Use::Store, Value});
}

void Graph::copy(NodeId To, NodeId From) {
  // Going by way of one place takes a sum of links, and not a product.
  const PlaceId Between = newPlace(0);
  addUse(From, {Use::CopyFrom, Between});
  addUse(To, {Use::CopyTo, Between});
}

void Graph::overwrite(NodeId Address, const Loss *Why) {
  addUse(Address, {.What = Use::Overwrite, .Why = Why});
}

void Graph::disclose(NodeId Address, const Loss *Why) {
  addUse(Address, {.What = Use::Disclose, .Why = Why});
}

void Graph::escape(NodeId Pointer, const Loss *Why) {
  overwrite(Pointer, Why);
  disclose(Pointer, Why);
}

void Graph::registers(NodeId Pointer, const Loss *Why) {
  Registered.emplace_back(Pointer, Why);
}

void Graph::markIfEmpty(NodeId Pointer) {
  Node &Found = Nodes[Pointer];
  if (Found.Sites.empty() && !Found.Why && !Found.MayBeNull &&
      !std::exchange(Found.MayBeUnset, true))
    enqueue(Pointer);
}

void Graph::watch(NodeId Pointer, std::function<void(PlaceId)> Visit) {
  Watchers.push_back(std::move(Visit));
  addUse(Pointer, {Use::Watch, static_cast<uint32_t>(Watchers.size() - 1)});
}

void Graph::apply(const Use &What, NodeId Pointer, PlaceId Target) {
  static constexpr Loss Unexplained;
  const Loss *WhyOutside =
      Nodes[Pointer].Why ? Nodes[Pointer].Why : &Unexplained;
  ++Work;
  switch (What.What) {
  case Use::Load:
    return flow(Target == Outside ? unknown(WhyOutside) : loaded(Target),
                What.Other);
  case Use::Store:
    if (Target != Outside)
      return flow(What.Other, stored(Target));
    // Unread code may have given us the address, but it is our store.
    return escape(What.Other, &Unexplained);
  case Use::Field:
    // A library's structure holds whatever its unknown owner put there.
    if (Target == Outside && What.Of->Library)
      return flow(unknown(WhyOutside), What.Other);
    return addPlace(What.Other, fieldOf(Target, *What.Of));
  case Use::CopyFrom:
    return Target == Outside ? overwritePlace(What.Other, WhyOutside)
                             : link(Target, What.Other);
  case Use::CopyTo:
    return Target == Outside ? disclosePlace(What.Other, &Unexplained)
                             : link(What.Other, Target);
  case Use::Overwrite:
    return overwritePlace(Target, What.Why);
  case Use::Disclose:
    return disclosePlace(Target, What.Why);
  case Use::Watch:
    return Watchers[What.Other](Target);
  }
}

bool Graph::isOverBudget() const { return Work > budget::PointsToWork; }

bool Graph::solve() {
  const bool Any = !Queue.empty() || !Overflow.empty();
  for (const PlaceId Id : std::exchange(Overflow, {}))
    escapePlace(Id, &TooMany);
  while (!Queue.empty() && !isOverBudget()) {
    const NodeId Id = Queue.front();
    Queue.pop_front();
    LinkedNode &Current = Nodes[Id];
    Current.Queued = false;
    const Node Added{std::exchange(Current.NewSites, {}),
                     Current.Places.without(Current.Visited),
                     Current.Why,
                     Current.Interior,
                     Current.MayBeNull,
                     Current.MayBeUnset};
    Current.Visited = Current.Places;
    // A use that is added meanwhile is applied to all visited places at once.
    const Chain Earlier = Added.Places.empty() ? Chain() : Current.Uses;
    for (uint32_t At = Earlier.First; At != Chain::End;
         At = At == Earlier.Last ? Chain::End : Uses[At].Next)
      for (const PlaceId Target : Added.Places)
        apply(Uses[At], Id, Target);
    for (uint32_t At = Current.Edges.First; At != Chain::End;
         At = Edges[At].Next)
      propagate(Added, Edges[At].To, Edges[At].What);
  }
  for (const auto [Pointer, Why] : Registered) {
    for (const PlaceId Site : Nodes[Pointer].Sites)
      RegisteredSites.try_emplace(Site, Why);
    if (const Loss *Unknown = Nodes[Pointer].Why)
      if (const Loss *&First =
              Unknown->FromUser ? RegisteredFromUser : RegisteredUnknown;
          !First)
        First = Why;
  }
  return Any && !isOverBudget();
}

const Loss *Graph::whyRegistered(PlaceId Site) const {
  if (const Loss *Why = RegisteredSites.lookup(Site))
    return Why;
  // An unknown pointer can only be one that has escaped.
  const Loss *Escaped = Places[Site].Disclosed;
  if (!Escaped)
    return Places[Site].Unlisted ? RegisteredUnknown : nullptr;
  if (Escaped->isUnreadCode())
    return Escaped;
  return Escaped->FromUser && RegisteredFromUser ? RegisteredFromUser
                                                 : RegisteredUnknown;
}

} // namespace cuptr::engine::pointsto
