// Reads the solution off the graph.
#include "checker/engine/pointsto/Builder.h"

using namespace llvm;

namespace cuptr::engine {

template <typename T>
static auto entriesFor(const std::vector<std::pair<ir::Reg, T>> &Sorted,
                       ir::Reg Key) {
  return std::ranges::equal_range(Sorted, Key, {},
                                  &std::pair<ir::Reg, T>::first);
}

const Pointees *Clone::pointeesOf(ir::Reg Value) const {
  const auto Found = entriesFor(Pointers, Value);
  return Found.empty() ? nullptr : Found[0].second;
}

const Clone *Clone::calleeOf(ir::Reg Call) const {
  const auto Found = entriesFor(Callees, Call);
  return Found.size() == 1 ? Found[0].second : nullptr;
}

Destiny Clone::destinyOf(ir::Reg Instruction) const {
  const auto Found = entriesFor(Destinies, Instruction);
  return Found.empty() ? Destiny() : Found[0].second;
}

PointsTo::PointsTo(const Program &Whole) {
  uint64_t Size = 0;
  for (const Entity &Function : Whole.Entities)
    Size += Function.Instructions;
  for (const budget::Precision &Limits : budget::Precisions) {
    if (Size > Limits.LargestProgram)
      continue;
    pointsto::Builder Attempt(Whole, Limits, *this);
    if (Attempt.solveLiveCode() ||
        &Limits == std::end(budget::Precisions) - 1) {
      Attempt.finish();
      return;
    }
    Clones.clear();
    Targets.clear();
    HiddenCallees.clear();
    Dead.clear();
    Roots.clear();
  }
}

const CallTargets *PointsTo::targetsOf(const Body &Code, ir::Reg Call) const {
  const auto Found = Targets.find({&Code, Call});
  return Found == Targets.end() || OverBudget ? nullptr : &Found->second;
}

ArrayRef<const Entity *>
PointsTo::hiddenCalleesOf(const Entity &Function) const {
  const auto Found = HiddenCallees.find(&Function);
  return Found == HiddenCallees.end() ? ArrayRef<const Entity *>()
                                      : Found->second.getArrayRef();
}

ArrayRef<Variants> PointsTo::variantsOf(const Member &Pointer) const {
  const auto Found = ByTag.find(&Pointer);
  return Found == ByTag.end() ? ArrayRef<Variants>() : Found->second;
}

const Tag *PointsTo::asTag(const Member &Field) const {
  const auto Found = Tags.find(&Field);
  return Found == Tags.end() ? nullptr : &Found->second;
}

ArrayRef<const Tag *> PointsTo::tagsOf(StringRef Class) const {
  const auto Found = TagsByClass.find(Class);
  return Found == TagsByClass.end() ? ArrayRef<const Tag *>() : Found->second;
}

namespace pointsto {

static Pointees unknownFor(const Loss *Why) {
  return {.Kinds = {Space::Unknown}, .Why = Why};
}

Pointees Builder::pointeesOf(NodeId Pointer, function_ref<SourceRef()> Where) {
  const Graph::Node &Node = Flows[Pointer];
  if (Node.Why && (!Node.Why->FromUser || Node.Sites.empty()))
    return unknownFor(Node.Why);
  if (Node.Sites.empty())
    return Node.MayBeNull
               ? Pointees{.Kinds = {Space::Null}}
               : unknownFor(Flows.keep(
                     {Cause::NeverSet, Where ? Where() : SourceRef()}));
  Pointees Result;
  for (const PlaceId Site : Node.Sites) {
    const Pointees &Next = Flows.site(Site);
    if (Node.Why &&
        (!Next.Kinds.has(Space::Device) || !Used.isUsedAsDeviceMemory(Site)))
      return unknownFor(Node.Why);
    if (const Loss *Why = Next.Kinds.has(Space::Pageable)
                              ? Flows.whyRegistered(Site)
                              : nullptr)
      return unknownFor(Why);
    Result.join(Next);
  }
  Result.Interior |= Node.Interior;
  Result.MayBeUnset = Node.MayBeUnset;
  if (Node.Why) {
    Result.Kinds |= {Space::Unknown};
    Result.Why = Node.Why;
    Result.OwnOrSupplied = true;
  }
  return Result;
}

const Pointees *Builder::keep(Pointees Found) {
  if (!Found.Why && !Found.Kinds.isKnown())
    Found.Why = Flows.keep({Cause::SeveralKinds, Found.Where});
  // The graph and its losses go, so the results need their own.
  if (const Loss *Why = Found.Why) {
    const Loss *&Own = KeptLosses[Why];
    Found.Why = Own ? Own : Own = &Out.Losses.emplace_back(*Why);
    KeptLosses.try_emplace(Found.Why, Found.Why);
  }
  const Pointees *&Known =
      Kept[{Found.Kinds.bits(), Found.Where.Module, Found.Where.Id, Found.Why,
            Found.Allocator, Found.Tag, Found.Align,
            Found.Interior | Found.MayBeUnset << 1 | Found.OwnOrSupplied << 2}];
  return Known ? Known : Known = &Out.Results.emplace_back(Found);
}

void Builder::addVariants(const Member &Pointer, const Tag &By, Variants Found,
                          const DenseSet<const Entity *> &Readers) {
  const auto [Entry, IsNew] = Out.Tags.try_emplace(By.Field, By);
  Found.By = &Entry->second;
  if (IsNew)
    Out.TagsByClass[Pointer.Class].push_back(Found.By);
  auto IsDevice = [](const Pointees *Held) {
    return Held && Held->memory() == Space::Device;
  };
  if (!By.Type.isPointer() &&
      (IsDevice(Found.Otherwise) ||
       any_of(make_second_range(Found.Cases), IsDevice)))
    Out.SeeingCudaMemory.insert_range(Readers);
  for (const auto &[Value, Held] : Found.Cases)
    if (!Value.Function)
      Entry->second.Values[Value.Number] |= Held->Kinds;
    else if (Held->memory() != Space::Unknown)
      Out.Callbacks.try_emplace(Value.Function, Found.By);
  Out.ByTag[&Pointer].push_back(std::move(Found));
}

void Builder::addDestinies(Instance &Of) {
  for (const auto [At, Value, Address] : std::exchange(Of.Placements, {})) {
    const Pointees Placed = pointeesOf(Value);
    if (!Placed.Allocator || Placed.Why ||
        !is_contained({Space::Pageable, Space::Device}, Placed.memory()))
      continue;
    Destiny Found = Address == NoNode ? Used.destinyOf(Value) : Destiny();
    if (Address != NoNode)
      for (const PlaceId Target : Flows[Address].Places)
        Found.join(Target == Graph::Outside
                       ? Destiny{Need::Anything}
                       : Used.destinyOf(Flows.storedAt(Target)));
    Of.Result->Destinies.emplace_back(At, Found);
  }
}

void Builder::conclude(size_t First) {
  for (const Instance &Next : drop_begin(Instances, First))
    for (const NodeId Pointer : make_second_range(Next.Wanted))
      Flows.markIfEmpty(Pointer);
  solve();
  Out.OverBudget = Flows.isOverBudget();
  if (!Out.OverBudget && First < Instances.size())
    Used.conclude();
  const Pointees *Nothing =
      Out.OverBudget ? keep(unknownFor(Flows.keep({Cause::Budget}))) : nullptr;
  DenseMap<std::tuple<uint64_t, const Loss *, unsigned>, const Pointees *>
      Alike;
  for (Instance &Next : drop_begin(Instances, First)) {
    Clone &Result = *Next.Result;
    if (!Out.OverBudget)
      addDestinies(Next);
    if (Next.Wanted.empty())
      continue;
    std::shared_ptr<const ir::Function> Code;
    llvm::sort(Next.Wanted);
    Next.Wanted.erase(llvm::unique(Next.Wanted), Next.Wanted.end());
    Result.Pointers.reserve(Next.Wanted.size());
    for (const auto [Value, Pointer] : std::exchange(Next.Wanted, {})) {
      auto Where = [&] {
        if (!Code)
          Code = codeOf(*Result.Code);
        const SourceRef Own{Result.Code->In->Module, Code->Code[Value].Loc};
        return Own ? Own : Next.Function->where();
      };
      const Graph::Node &Node = Flows[Pointer];
      const Pointees *&Found =
          Alike[{Node.Sites.identity(), Node.Why,
                 Node.Interior | Node.MayBeNull << 1 | Node.MayBeUnset << 2}];
      // Where nothing is known, the loss names the place.
      if (!Found || (Node.Sites.empty() && !Node.Why && !Node.MayBeNull))
        Found = keep(pointeesOf(Pointer, Where));
      if ((Found->Kinds.isKnown() || Found->OwnOrSupplied) &&
          Found->Kinds.overlaps({Space::Device, Space::Pinned, Space::Managed}))
        Out.SeeingCudaMemory.insert(Next.Function);
      Result.Pointers.emplace_back(Value, Nothing ? Nothing : Found);
    }
  }
}

void Builder::mergeClones() {
  MapVector<std::pair<const Body *, uint8_t>, SmallVector<const Instance *, 1>>
      ByCode;
  for (const Instance &Next : Instances) {
    llvm::stable_sort(Next.Result->Callees, less_first());
    ByCode[{Next.Result->Code, static_cast<uint8_t>(Next.Runs)}].push_back(
        &Next);
  }
  for (const auto &[Key, Clones] : ByCode) {
    if (Clones.size() == 1) {
      Out.Merged[Key] = Clones[0]->Result;
      continue;
    }
    std::map<ir::Reg, Destiny> Destinies;
    for (const Instance *Next : Clones)
      for (const auto &[At, Found] : Next->Result->Destinies)
        Destinies[At].join(Found);
    std::map<ir::Reg, Pointees> Joined;
    for (const Instance *Next : Clones)
      for (const auto [Value, Found] : Next->Result->Pointers)
        // A clone in which the pointer is never set has nothing to add.
        if (!Found->Why || Found->Why->Why != Cause::NeverSet)
          Joined[Value].join(*Found);
    Clone &All = Out.Clones.emplace_back(Clone{Key.first});
    All.Destinies.assign(Destinies.begin(), Destinies.end());
    for (const auto &[Value, Found] : Joined)
      All.Pointers.emplace_back(Value, keep(Found));
    Out.Merged[Key] = &All;
  }
}

} // namespace pointsto
} // namespace cuptr::engine
