#include "checker/engine/pointsto/Builder.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::TypeKind;

namespace cuptr::engine::pointsto {

Builder::Builder(const Program &Whole, const budget::Precision &Limits,
                 PointsTo &Out)
    : Whole(Whole), Outsiders(Whole, Flows),
      Flows([this](const Member &Field) { return Outsiders.whyOpen(Field); },
            Limits.OwnersPerMember),
      Limits(Limits), Out(Out) {
  Flows.OnEscapedFunction = [this](const Entity &Function, const Loss *Why) {
    EscapedFunctions.emplace_back(&Function, Why);
  };
  for (const Entity &Table : Whole.Entities)
    for (const ir::VirtualEntry &Entry : Table->Entries)
      Overriders[Entry.Key].emplace_back(Table.type(Table->Type),
                                         Table.In->Entities[Entry.Function]);
}

Side sideOf(const Entity &Function, Side Caller) {
  return Function->Runs == ir::ExecutionSpace::Kernel ||
                 Function->Runs == ir::ExecutionSpace::Device
             ? Side::Device
             : Caller;
}

NodeId Builder::addressOf(const Entity &Global, Side From) {
  auto [Address, IsNew] =
      GlobalAddresses.try_emplace({&Global, static_cast<uint8_t>(From)});
  if (!IsNew)
    return Address->second;
  const bool IsVariable = Global->Kind == ir::SymbolKind::Variable;
  const bool OnHost = Global->Lives == ir::Storage::Host;
  const Space Memory = !IsVariable                             ? Space::Code
                       : OnHost                                ? Space::Pageable
                       : Global->Lives == ir::Storage::Managed ? Space::Managed
                                                               : Space::Device;
  auto [Known, IsFirst] = GlobalPlaces.try_emplace(&Global);
  if (IsFirst)
    Known->second = Flows.newSite({.Kinds = {Memory},
                                   .Name = Global.name(),
                                   .Where = Global.where(),
                                   .IsVariable = true},
                                  &Global);
  const PlaceId Site = Known->second;
  NodeId Result = Flows.addressOf(Site);
  // Each side has its own copy of a constant, the host has shadows, and shared
  // memory has addresses of its own. The contents are one place all the same.
  if (IsVariable &&
      (Global->Library || Global->Broken ||
       Global->Lives >= ir::Storage::Shared ||
       (Memory != Space::Managed && OnHost != (From == Side::Host)))) {
    Result = Flows.newNode();
    Flows.addPlace(Result, Site);
    Flows.flow(Flows.unknown(Flows.keep({.Where = Global.where()})), Result,
               Flow::Field);
  }
  Address->second = Result;
  if (const Loss *Why =
          IsFirst && IsVariable ? Outsiders.whyOpen(Global) : nullptr) {
    Flows.escapePlace(Site, Why);
    if (Why->Why != Cause::UnreadCode)
      Outsiders.open(Global.type(Global->Type), Why);
  }
  return Result;
}

NodeId Builder::deviceAddressOf(NodeId Symbol, const Loss *Why) {
  if (Symbol == NoNode)
    return NoNode;
  const NodeId Result = Flows.newNode();
  Flows.watch(Symbol, [this, Result, Why](PlaceId Target) {
    const Entity *Variable = Flows.globalAt(Target);
    Flows.flow(Variable ? addressOf(*Variable, Side::Device)
                        : Flows.unknown(Why),
               Result);
  });
  return Result;
}

NodeId Builder::objectsOf(StringRef Class) {
  auto [Entry, IsNew] = Objects.try_emplace(Class);
  return IsNew ? Entry->second = Flows.newNode() : Entry->second;
}

void Builder::noteObjects(StringRef Class, NodeId Object) {
  Flows.flow(Object, objectsOf(Class), Flow::Contents);
}

std::shared_ptr<const ir::Function> Builder::codeOf(const Body &Code) {
  if (auto Known = SmallBodies.lookup(&Code))
    return Known;
  auto Loaded = std::make_shared<const ir::Function>(Code.load());
  if (Loaded->Code.size() <= budget::ClonedFunction)
    SmallBodies[&Code] = Loaded;
  else
    LargeBodies.insert(&Code);
  return Loaded;
}

/// Whether a function can move pointers into or out of its caller's memory by
/// way of such a parameter.
static bool leadsToPointers(TypeRef Type) {
  if (Type.is(TypeKind::Pointer))
    Type = Type.element();
  return holdsPointers(Type) && !Type.is(TypeKind::Int) &&
         (!Type.is(TypeKind::Record) || Type->Fields.empty() ||
          Type->Size <= budget::SmallClassBytes);
}

/// Allocators' wrappers and the methods of small owning classes serve many
/// buffers, which one instance would mix up.
bool Builder::deservesClone(const CallSite &Site, const Entity &Callee,
                            Side Runs) {
  const Body *Code = Callee.body(Runs);
  if (Runs == Side::Device || Site.HasManyTargets ||
      Flows.size() > budget::CloningNodes ||
      Site.Caller->Depth >= budget::CloneDepthWithLibrary ||
      (!Callee->Library && Site.Caller->ProjectDepth >= Limits.CloneDepth) ||
      Site.Caller->Function == &Callee || LargeBodies.contains(Code))
    return false;
  const TypeRef Result = Callee.type(Callee->Type);
  return (Result.is(TypeKind::Pointer) ||
          (Result.isObject() && leadsToPointers(Result)) ||
          (trafficOf(Callee) == Traffic::MovesPointers &&
           any_of(Callee->Parameters,
                  [&](const ir::Parameter &P) {
                    return leadsToPointers(Callee.type(P.Type));
                  }))) &&
         codeOf(*Code)->Code.size() <= budget::ClonedFunction;
}

Instance &Builder::newInstance(const Entity &Function, Side Runs) {
  Instance &New = Instances.emplace_back(
      Instance{&Function, Runs, &Out.Clones.emplace_back()});
  New.Result->Code = Function.body(Runs);
  for (const ir::Parameter &Parameter : Function->Parameters) {
    const TypeRef Type = Function.type(Parameter.Type);
    New.Parameters.push_back(Type.is(TypeKind::Pointer) || Type.isObject()
                                 ? Flows.newNode()
                                 : NoNode);
  }
  const TypeRef Result = Function.type(Function->Type);
  if (Result.is(TypeKind::Pointer))
    New.Returned = Flows.newNode();
  else if (Result.isObject())
    New.ResultAddress = Flows.newNode();
  Instantiated.insert(&Function);
  return New;
}

Instance &Builder::sharedInstance(const Entity &Function, Side Runs) {
  Instance *&Known = Shared[{&Function, static_cast<uint8_t>(Runs)}];
  if (!Known) {
    Known = &newInstance(Function, Runs);
    Known->Result->IsShared = true;
  }
  return *Known;
}

void Builder::bind(const CallSite &Site, Instance &Callee) {
  const Entity &Function = *Callee.Function;
  auto Unknown = [&] {
    return Flows.unknown(Flows.keep({.Where = Site.Where}));
  };
  for (auto [Position, Parameter] : enumerate(Callee.Parameters)) {
    const NodeId Given = Position < Site.Arguments.size()
                             ? Site.Arguments[Position].Pointer
                             : NoNode;
    if (Parameter == NoNode)
      continue;
    if (Given == NoNode) {
      Flows.flow(Unknown(), Parameter);
    } else if (Site.IsLaunch &&
               Function.type(Function->Parameters[Position].Type).isObject()) {
      // A kernel gets its own copy of an object.
      Flows.flow(Given, Parameter, Flow::Contents);
      Flows.flow(Unknown(), Parameter, Flow::Field);
    } else {
      Flows.flow(Given, Parameter);
    }
  }
  // The arguments in a `...`.
  for (const Argument &Extra :
       drop_begin(Site.Arguments,
                  std::min(Site.Arguments.size(), Callee.Parameters.size())))
    if (Extra.Pointer != NoNode)
      Flows.escape(Extra.Pointer, Flows.keep({.Where = Site.Where}));
  if (Site.Result != NoNode)
    Flows.flow(Callee.Returned == NoNode ? Unknown() : Callee.Returned,
               Site.Result);
  if (Site.ResultAddress != NoNode && Callee.ResultAddress != NoNode)
    Flows.flow(Site.ResultAddress, Callee.ResultAddress);
}

void Builder::callUnknown(const CallSite &Site, const Loss *Why) {
  for (const Argument &Given : Site.Arguments) {
    if (Given.Pointer == NoNode)
      continue;
    Flows.disclose(Given.Pointer, Why);
    if (Given.Type.is(TypeKind::Pointer) && !Given.Type->ConstPointee)
      Flows.overwrite(Given.Pointer, Why);
    if (Why->isUnreadCode())
      Outsiders.open(Given.Uncast, Why);
  }
  if (Site.Result != NoNode)
    Flows.flow(Flows.unknown(Why), Site.Result);
  if (Site.ResultAddress != NoNode)
    Flows.overwrite(Site.ResultAddress, Why);
}

void Builder::call(const CallSite &Site, const Entity &Callee) {
  const Side Runs =
      Site.IsLaunch ? Side::Device : sideOf(Callee, Site.Caller->Runs);
  if (Callee.Api || (Callee->Library && !Callee.body(Runs)))
    return addLibraryCall(*this, Site, Callee);
  if (!Callee.body(Runs))
    return callUnknown(Site, Flows.keep({Callee->Defined ? Cause::UnreadCode
                                                         : Cause::UnknownCall,
                                         Site.Where, Callee.name()}));
  Instance *Target = nullptr;
  if (deservesClone(Site, Callee, Runs)) {
    Target = &newInstance(Callee, Runs);
    Target->Depth = Site.Caller->Depth + 1;
    Target->ProjectDepth = Site.Caller->ProjectDepth + !Callee->Library;
    for (const Argument &Given : Site.Arguments)
      Target->Constants.push_back(Given.Value);
  } else {
    Target = &sharedInstance(Callee, Runs);
  }
  if (Site.Instruction != None)
    Site.Caller->Result->Callees.emplace_back(Site.Instruction, Target->Result);
  bind(Site, *Target);
}

void Builder::addTarget(const CallSite &Site, const Entity *Callee) {
  if (Callee)
    Out.HiddenCallees[Site.Caller->Function].insert(Callee);
  if (Site.Instruction == None)
    return;
  CallTargets &Known =
      Out.Targets[{Site.Caller->Result->Code, Site.Instruction}];
  if (Callee)
    Known.Functions.insert(Callee);
  else
    Known.Open = true;
}

void Builder::callThrough(const CallSite &Site, NodeId Callee) {
  Flows.watch(Callee, [this, Site, Callee](PlaceId Target) {
    if (const Entity *Function = Flows.globalAt(Target);
        Function && (*Function)->Kind == ir::SymbolKind::Function) {
      addTarget(Site, Function);
      CallSite Each = Site;
      Each.HasManyTargets = Flows[Callee].Places.size() > budget::ClonedTargets;
      call(Each, *Function);
    } else if (Target == Graph::Outside) {
      addTarget(Site, nullptr);
      // If the function is ours, its address has escaped, and it is a root.
      const Loss *Why = Flows[Callee].Why;
      callUnknown(Site, Why && Why->Why != Cause::OutsideTheScan
                            ? Why
                            : Flows.keep({Cause::UnknownCall, Site.Where}));
    }
  });
}

static bool derivesFrom(TypeRef Class, StringRef Base) {
  return Class->Name == Base || any_of(Class->Fields, [&](const ir::Field &F) {
           return F.Name.empty() && derivesFrom(Class.other(F.Type), Base);
         });
}

void Builder::callVirtual(const CallSite &Site, const Entity &Method,
                          StringRef Key) {
  const StringRef Base =
      Method.type(Method->Parameters[0].Type).element()->Name;
  SmallSetVector<const Entity *, 8> Candidates;
  for (const auto &[Class, Function] : Overriders[Key])
    if (derivesFrom(Class, Base))
      Candidates.insert(Function);
  CallSite Each = Site;
  Each.HasManyTargets = Candidates.size() > budget::ClonedTargets;
  for (const Entity *Function : Candidates) {
    addTarget(Site, Function);
    call(Each, *Function);
  }
  if (Candidates.empty() || Outsiders.isOpen(Base)) {
    addTarget(Site, nullptr);
    callUnknown(Site, Flows.keep({Method->Library ? Cause::UnmodelledLibrary
                                                  : Cause::UnknownCall,
                                  Site.Where, Method.name()}));
  }
}

void Builder::callFromLibrary(const CallSite &Site, const Entity &Function,
                              ArrayRef<Argument> Arguments, const Loss *Why) {
  CallSite Inner{.Caller = Site.Caller,
                 .Where = Site.Where,
                 .IsLaunch = Function->Runs == ir::ExecutionSpace::Kernel};
  for (auto [Position, Parameter] : enumerate(Function->Parameters)) {
    const TypeRef Wanted = Function.type(Parameter.Type);
    Argument Given =
        Position < Arguments.size() ? Arguments[Position] : Argument();
    const bool IsReference = Given.Type && Given.Type->Reference;
    if (Given.Pointer == NoNode) {
      Given.Pointer = Flows.unknown(Why);
    } else if (IsReference && Wanted.is(TypeKind::Pointer) &&
               !Wanted->Reference &&
               Given.Type.element().is(TypeKind::Pointer)) {
      Given.Pointer = Flows.load(Given.Pointer);
    }
    Inner.Arguments.push_back({Given.Pointer, Wanted, Wanted,
                               IsReference ? Constant() : Given.Value});
  }
  // The library takes the result.
  if (Function.type(Function->Type).is(TypeKind::Pointer))
    Flows.escape(Inner.Result = Flows.newNode(), Why);
  else if (Function.type(Function->Type).isObject())
    Inner.ResultAddress = Flows.unknown(Why);
  addTarget(Inner, &Function);
  call(Inner, Function);
  // A library such as Thrust may well call it from a kernel of its own.
  if (Function->Runs == ir::ExecutionSpace::Both && Function.DeviceBody &&
      !Why->Subject.starts_with("std::"))
    bind(Inner, sharedInstance(Function, Side::Device));
}

Traffic Builder::trafficOf(const Entity &Function) {
  if (const auto [Known, IsNew] =
          Traffics.try_emplace(&Function, Traffic::MovesPointers);
      !IsNew)
    return Known->second;
  Traffic Most = Function.Handles;
  for (const Entity *Callee : Function.Callees)
    if (Most != Traffic::MovesPointers)
      Most = std::max(Most, trafficOf(*Callee));
  return Traffics[&Function] = Most;
}

/// Most device code needs no constraints, and templates make a great deal of
/// it.
void Builder::addComputation(Instance &Of) {
  for (const auto [Index, Position] : Of.Result->Code->Parameters)
    if (Position < Of.Parameters.size() &&
        Of.Function->type((*Of.Function)->Parameters[Position].Type)
            .is(TypeKind::Pointer)) {
      Of.Wanted.emplace_back(Index, Of.Parameters[Position]);
      Used.note(Of.Parameters[Position], Need::DeviceAccess,
                Of.Function->where());
    }
  const Loss *Why =
      trafficOf(*Of.Function) == Traffic::None && Of.Returned == NoNode
          ? nullptr
          : Flows.keep({Cause::Budget, Of.Function->where()});
  for (const NodeId Pointer : Of.Parameters)
    if (Why && Pointer != NoNode)
      Flows.escape(Pointer, Why);
  if (Of.Returned != NoNode)
    Flows.flow(Flows.unknown(Why), Of.Returned);
  for (SmallVector<const Entity *> Work{Of.Function}; !Work.empty();) {
    const Entity *Reached = Work.pop_back_val();
    for (const Entity *Global : Reached->WrittenGlobals)
      if (Why && holdsPointers(Global->type((*Global)->Type)))
        Flows.escape(addressOf(*Global, Side::Device), Why);
    for (const Entity *Callee : Reached->Callees)
      if (Instantiated.insert(Callee).second)
        Work.push_back(Callee);
  }
}

void Builder::solve() {
  do {
    for (const auto [Function, Why] : std::exchange(EscapedFunctions, {}))
      addRoot(*Function, Why);
    while (Scanned < Instances.size() && !Flows.isOverBudget()) {
      Instance &Next = Instances[Scanned++];
      if (Next.Runs == Side::Device &&
          (!Limits.ReadsDeviceCode ||
           (Next.Returned == NoNode &&
            trafficOf(*Next.Function) == Traffic::None)))
        addComputation(Next);
      else
        addConstraints(*this, Next, *codeOf(*Next.Result->Code));
    }
  } while (Flows.solve() ||
           (!Flows.isOverBudget() &&
            (!EscapedFunctions.empty() || Scanned < Instances.size())));
}

} // namespace cuptr::engine::pointsto
