// Turns the instructions of one function into constraints.
#include "checker/engine/pointsto/Builder.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;
using cuptr::ir::Reg;
using cuptr::ir::TypeKind;

namespace cuptr::engine::pointsto {
namespace {

class FunctionConstraints {
public:
  FunctionConstraints(Builder &Build, Instance &Self, const ir::Function &F)
      : Build(Build), Flows(Build.Flows), Self(Self), F(F),
        In(*Self.Result->Code->In), Folded(F, In, Self.Constants),
        Nodes(F.Code.size(), NoNode), Locals(F.Locals.size(), NoNode) {}

  void addAll();

private:
  TypeRef type(ir::TypeId Id) const { return {In.Module, Id}; }
  SourceRef where(const ir::Instr &I) const {
    return I.Loc == None ? Self.Function->where() : SourceRef{In.Module, I.Loc};
  }
  NodeId derived(NodeId From, Flow How);
  /// The node of a register that is used as a pointer.
  NodeId pointerIn(Reg Value);
  /// The same for one that is only followed, so that nothing else can write
  /// through it.
  NodeId addressIn(Reg Value);
  /// Null unless Address is that of a project's member.
  const Member *memberAt(Reg Address) const;
  void noteAddressTaken(Reg Address);
  void noteAccess(Reg Address, const ir::Instr &I);
  void store(const ir::Instr &I);
  /// A pointer that goes on as an integer cannot be followed.
  void losePointerIn(Reg Value);
  NodeId ownSite(StringRef Name, SourceRef Where, bool HoldsPointers);
  NodeId local(uint32_t Index);

  NodeId call(Reg Index, const ir::Instr &I);
  NodeId add(Reg Index, const ir::Instr &I);

  Builder &Build;
  Graph &Flows;
  Instance &Self;
  const ir::Function &F;
  const Unit &In;
  const Folding Folded;
  SmallVector<NodeId, 128> Nodes;
  /// A local's value, or for one in memory its address.
  SmallVector<NodeId, 32> Locals;
  /// What the current block has assigned, which hides the other assignments.
  SmallDenseMap<uint32_t, NodeId> Assigned;
  /// Those of which this function reads or writes a member that may be a tag.
  std::optional<SmallDenseSet<StringRef>> ClassesWithTags;
  Reg Current = 0;
};

NodeId FunctionConstraints::derived(NodeId From, Flow How) {
  const NodeId Id = Flows.newNode();
  Flows.flow(From, Id, How);
  return Id;
}

const Member *FunctionConstraints::memberAt(Reg Address) const {
  const ir::Instr &I = F.Code[Address];
  return I.Kind == Op::Field && I.Ref != None && !In.Members[I.Ref]->Library
             ? In.Members[I.Ref]
             : nullptr;
}

void FunctionConstraints::noteAddressTaken(Reg Address) {
  const Member *Field = memberAt(Address);
  if (!Field ||
      !type(In.Module->Members[F.Code[Address].Ref].Type).is(TypeKind::Pointer))
    return;
  // Only beside a tag is it worth a place to tell this write from the others.
  if (!ClassesWithTags) {
    ClassesWithTags.emplace();
    for (const ir::Instr &I : F.Code)
      if (const Member *Other = I.Kind == Op::Load || I.Kind == Op::Store
                                    ? memberAt(I.A)
                                    : nullptr;
          Other && Tags::mayBeTag(*Other, type(I.Type)))
        ClassesWithTags->insert(Other->Class);
  }
  const bool NamesTag = ClassesWithTags->contains(Field->Class);
  const NodeId Own = addressIn(Address);
  Build.Tagged.noteWrite(*Field, Self, Current, Address,
                         NamesTag ? Flows.writtenThrough(Own)
                                  : Flows.load(Own));
}

NodeId FunctionConstraints::pointerIn(Reg Value) {
  noteAddressTaken(Value);
  return addressIn(Value);
}

void FunctionConstraints::noteAccess(Reg Address, const ir::Instr &I) {
  while (Nodes[Address] == NoNode &&
         is_contained({Op::Field, Op::Index, Op::Cast}, F.Code[Address].Kind))
    Address = F.Code[Address].A;
  Build.Used.note(Nodes[Address], accessBy(Self.Runs), where(I));
}

void FunctionConstraints::store(const ir::Instr &I) {
  if (const ir::Instr *Root = rootGlobal(F, I.B);
      Root && (*In.Entities[Root->Ref])->Kind == ir::SymbolKind::VTable)
    return;
  const Member *Field = memberAt(I.A);
  if (Field && Tags::mayBeTag(*Field, type(I.Type)))
    Build.Tagged.noteTagStore(*Field, F.Code[I.A].Imm, type(I.Type), Self);
  if (!type(I.Type).is(TypeKind::Pointer))
    return losePointerIn(I.B);
  const NodeId Address = addressIn(I.A), Value = pointerIn(I.B);
  Flows.store(Address, Value);
  Build.Used.noteStore(Address, Value);
  if (Field)
    Build.Tagged.noteWrite(*Field, Self, Current, I.A, Value);
  if (Self.Runs != Side::Host || (!Field && !rootGlobal(F, I.A)))
    return;
  // The store of a new allocation says more than the allocation does.
  if (!Self.Placements.empty() && Nodes[Self.Placements.back().At] == Value)
    Self.Placements.pop_back();
  Self.Placements.push_back({Current, Value, Address});
}

NodeId FunctionConstraints::addressIn(Reg Value) {
  if (Nodes[Value] != NoNode)
    return Nodes[Value];
  if (Folded.Registers[Value] == 0)
    return Flows.null();
  const ir::Instr &I = F.Code[Value];
  if (I.Kind == Op::Local)
    return local(I.Ref);
  if (I.Kind == Op::String)
    return Nodes[Value] = ownSite("", where(I), /*HoldsPointers=*/false);
  if (I.Kind == Op::Global)
    return Build.addressOf(*In.Entities[I.Ref], Self.Runs);
  if (I.Kind == Op::Field && I.Ref != None)
    return Nodes[Value] = Flows.field(pointerIn(I.A), *In.Members[I.Ref]);
  // It may be any member, and those whose addresses are taken are distrusted.
  if (I.Kind == Op::Index && I.Sub)
    return Nodes[Value] =
               Flows.unknown(Flows.keep({Cause::UnknownValue, where(I)}));
  // A base class, or another element: the same place.
  if (I.Kind == Op::Field || I.Kind == Op::Index)
    return Nodes[Value] = I.Kind == Op::Index && Folded.Registers[I.B] == 0
                              ? pointerIn(I.A)
                              : derived(pointerIn(I.A), Flow::Offset);
  if (I.Kind == Op::Cast)
    return pointerIn(I.A);
  return Nodes[Value] = Flows.unknown(
             Flows.keep({I.Kind == Op::Unknown ? Cause::UnknownValue
                                               : Cause::MadeFromInteger,
                         where(I)}));
}

void FunctionConstraints::losePointerIn(Reg Value) {
  if (Nodes[Value] != NoNode)
    Flows.escape(Nodes[Value],
                 Flows.keep({Cause::MadeFromInteger, where(F.Code[Value])}));
}

NodeId FunctionConstraints::ownSite(StringRef Name, SourceRef Where,
                                    bool HoldsPointers) {
  const Pointees Described{
      .Kinds = {Self.Runs == Side::Host ? Space::Pageable : Space::Local},
      .Name = Name,
      .Where = Where,
      .IsVariable = true};
  return HoldsPointers ? Flows.addressOf(Flows.newSite(Described))
                       : Flows.plainData(Described);
}

NodeId FunctionConstraints::local(uint32_t Index) {
  const ir::LocalVariable &Declared = F.Locals[Index];
  if (Locals[Index] == NoNode)
    Locals[Index] =
        Declared.InMemory
            ? ownSite(Build.keepName(Declared.Name), {In.Module, Declared.Loc},
                      holdsPointers(type(Declared.Type)))
            : Flows.newNode();
  return Locals[Index];
}

NodeId FunctionConstraints::call(Reg Index, const ir::Instr &I) {
  CallSite Site{.Caller = &Self,
                .Instruction = Index,
                .Where = where(I),
                .ResultType = type(I.Type),
                .IsLaunch = I.Kind == Op::Launch};
  for (const ir::Argument &Given : F.operandsOf(I)) {
    const TypeRef Type = type(Given.Type);
    const bool IsPointer = Type.is(TypeKind::Pointer);
    if (!IsPointer && !Type.isObject())
      losePointerIn(Given.Value);
    Site.Arguments.push_back(
        {IsPointer || Type.isObject() ? pointerIn(Given.Value) : NoNode, Type,
         Given.Uncast == None ? Type : type(Given.Uncast),
         Folded.Registers[Given.Value]});
    if (IsPointer && Site.IsLaunch)
      Self.Wanted.emplace_back(Given.Value, Site.Arguments.back().Pointer);
  }
  if (Site.ResultType.is(TypeKind::Pointer))
    Self.Wanted.emplace_back(Index, Site.Result = Flows.newNode());
  if (I.B != None)
    Site.ResultAddress = pointerIn(I.B);
  if (I.Ref == None)
    Build.callThrough(Site, pointerIn(I.A));
  else if (I.isVirtualCall())
    Build.callVirtual(Site, *In.Entities[I.Ref], In.Module->Strings[I.Imm]);
  else
    Build.call(Site, *In.Entities[I.Ref]);
  return Site.Result;
}

/// Addresses get their nodes only when pointerIn asks, since most of them serve
/// numbers alone.
NodeId FunctionConstraints::add(Reg Index, const ir::Instr &I) {
  const bool IsPointer = type(I.Type).is(TypeKind::Pointer);
  switch (I.Kind) {
  case Op::Param: {
    const NodeId Given =
        I.Ref < Self.Parameters.size() ? Self.Parameters[I.Ref] : NoNode;
    if (IsPointer && Given != NoNode)
      Self.Wanted.emplace_back(Index, Given);
    if (I.Ref == 0 && Given != NoNode && (*Self.Function)->Method &&
        !(*Self.Function)->Library)
      Build.noteObjects(type(I.Type).element()->Name, Given);
    return Given;
  }
  case Op::ResultAddress:
    return Self.ResultAddress;
  case Op::Get:
    if (!IsPointer)
      return NoNode;
    return Assigned.lookup_or(I.Ref, local(I.Ref));
  case Op::Set:
    if (type(F.Locals[I.Ref].Type).is(TypeKind::Pointer)) {
      const NodeId Value = Assigned[I.Ref] = pointerIn(I.A);
      Flows.flow(Value, local(I.Ref));
      Build.Used.noteAssignment(local(I.Ref), Value);
    } else {
      losePointerIn(I.A);
    }
    return NoNode;
  case Op::Load:
    noteAccess(I.A, I);
    if (const Member *Field = memberAt(I.A);
        Field && Tags::mayBeTag(*Field, type(I.Type)))
      Build.Tagged.noteTagLoad(*Field, *Self.Function);
    return IsPointer
               ? Self.Wanted.emplace_back(Index, Flows.load(addressIn(I.A)))
                     .second
               : NoNode;
  case Op::Store:
    noteAccess(I.A, I);
    store(I);
    return NoNode;
  case Op::Zero:
    noteAccess(I.A, I);
    return NoNode;
  case Op::Copy:
    noteAccess(I.A, I);
    noteAccess(I.B, I);
    // The fields of a large class are shared by all of its objects.
    if (holdsPointers(type(I.Type)) && !hasOnlySharedFields(type(I.Type)))
      Flows.copy(pointerIn(I.A), pointerIn(I.B));
    return NoNode;
  case Op::Cast:
    // An address that becomes an integer may come back in this expression.
    if (const ir::Instr &From = F.Code[I.A];
        is_contained({Op::Local, Op::Global, Op::Field, Op::Index}, From.Kind))
      return pointerIn(I.A);
    return Nodes[I.A];
  case Op::Binary: {
    const NodeId A = Nodes[I.A], B = Nodes[I.B];
    // The difference of two addresses is a mere number.
    return (A == NoNode) == (B == NoNode)
               ? NoNode
               : derived(A == NoNode ? B : A, Flow::Offset);
  }
  case Op::Call:
  case Op::Launch:
    return call(Index, I);
  case Op::Opaque: {
    const Loss *Why =
        Flows.keep({I.Sub ? Cause::UnreadCode : Cause::UnknownValue, where(I)});
    for (const ir::Argument &Given : F.argumentsOf(I))
      Flows.escape(pointerIn(Given.Value), Why);
    return NoNode;
  }
  case Op::Return:
    if (I.A != None && Self.Returned != NoNode)
      Flows.flow(pointerIn(I.A), Self.Returned);
    else if (I.A != None)
      losePointerIn(I.A);
    return NoNode;
  default:
    return NoNode;
  }
}

void FunctionConstraints::addAll() {
  for (const unsigned Block : Folded.ReachableBlocks.set_bits()) {
    Assigned.clear();
    for (Current = F.Blocks[Block]; Current < F.endOf(Block); ++Current)
      Nodes[Current] = add(Current, F.Code[Current]);
  }
}

} // namespace

void addConstraints(Builder &Into, Instance &Of, const ir::Function &Code) {
  FunctionConstraints(Into, Of, Code).addAll();
}

} // namespace cuptr::engine::pointsto
