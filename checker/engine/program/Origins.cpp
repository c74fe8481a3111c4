#include "checker/engine/program/Origins.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;
using cuptr::ir::Reg;

namespace cuptr::engine {

Origins::Node Origins::node(const void *Owner, Role Kind, uint32_t Index) {
  auto [Entry, IsNew] = Numbered.try_emplace(
      {Owner, static_cast<uint8_t>(Kind), Index}, Nodes.size());
  if (IsNew)
    Nodes.emplace_back();
  return Entry->second;
}

Origins::Node Origins::node(const ir::Member &Member) {
  auto [Entry, IsNew] = Members.try_emplace(Member.Name, Nodes.size());
  if (IsNew)
    Nodes.emplace_back();
  return Entry->second;
}

/// Turns the instructions of one function into flows between nodes.
class Origins::FunctionScan {
public:
  FunctionScan(Origins &Graph, const Entity &Function, const Body &Of)
      : Graph(Graph), Function(Function), Of(Of), In(*Of.In), Code(Of.load()),
        Places(Code.Code.size(), None), Sources(Code.Code.size()) {}

  void run();

private:
  /// Where a pointer value comes from. None stands for null.
  struct Source {
    Node From = Anything;
    bool Interior = false;
  };

  void flow(Source Value, Node To) {
    if (Value.From != None && To != None)
      Graph.Flows.push_back({Value.From, To, Value.Interior});
  }
  /// The address in R goes where stores through it cannot be seen.
  void escape(Reg R) {
    if (R != None)
      flow({}, Places[R]);
  }
  Node allocation(const Entity &Allocator, const ir::Instr &Call);
  void call(Reg Index);
  void visit(Reg Index);

  Origins &Graph;
  const Entity &Function;
  const Body &Of;
  const Unit &In;
  const ir::Function Code;
  std::vector<Node> Places; ///< The node whose address each register holds.
  std::vector<Source> Sources;
  /// Locals that hold a parameter and are never assigned again.
  DenseMap<uint32_t, uint32_t> ParameterIn;
  DenseSet<Node> Pointees;
};

Origins::Node Origins::FunctionScan::allocation(const Entity &Allocator,
                                                const ir::Instr &Call) {
  // In device code, `malloc` and `new` mean something else.
  if (Function->Runs != ir::Target::Host &&
      Allocator.Api->Allocate->Memory == Space::Pageable)
    return Anything;
  Graph.Nodes.push_back(
      {&*Allocator.Api->Allocate, Allocator.name(), {In.Module, Call.Loc}});
  return Graph.Nodes.size() - 1;
}

void Origins::FunctionScan::call(Reg Index) {
  const ir::Instr &I = Code.Code[Index];
  const Entity *Callee =
      I.Ref != None && I.Sub == 0 ? In.Entities[I.Ref] : nullptr;
  const ArrayRef<ir::Argument> Arguments =
      Code.argumentsOf(I).drop_front(I.Kind == Op::Launch ? 2 : 0);
  const Allocation *Allocates = Callee && Callee->Api && Callee->Api->Allocate
                                    ? &*Callee->Api->Allocate
                                    : nullptr;
  const Formula::Factor *Into = Allocates ? Allocates->Into.path() : nullptr;
  const bool Followed =
      Callee && Callee->HostBody && Callee->HostBody == Callee->DeviceBody;
  for (auto [Position, Given] : enumerate(Arguments)) {
    if (Followed && Position < (*Callee)->Parameters.size()) {
      flow(Sources[Given.Value], Graph.node(Callee, Role::Parameter, Position));
      if (Places[Given.Value] != None)
        flow({Graph.node(Callee, Role::Pointee, Position)},
             Places[Given.Value]);
    } else if (Into && Into->Dereferenced && Into->Fields.empty() &&
               Callee->Api->position(Into->Name, *Callee->Declaration) ==
                   Position) {
      flow({allocation(*Callee, I)}, Places[Given.Value]);
    } else {
      escape(Given.Value);
    }
    if (Callee && Callee->HostBody && !Followed)
      flow({}, Graph.node(Callee, Role::Parameter, Position));
  }
  if (Into && Into->Name == "return")
    Sources[Index] = {allocation(*Callee, I)};
  else if (Followed)
    Sources[Index] = {Graph.Reads[{&Of, Index}] =
                          Graph.node(Callee, Role::Result)};
}

void Origins::FunctionScan::visit(Reg Index) {
  const ir::Instr &I = Code.Code[Index];
  auto PointeeOf = [&](uint32_t Parameter) {
    return *Pointees.insert(Graph.node(&Function, Role::Pointee, Parameter))
                .first;
  };
  const bool IsPointer =
      I.Type != None && In.Module->Types[I.Type].Kind == ir::TypeKind::Pointer;
  switch (I.Kind) {
  case Op::Const:
    Sources[Index].From = I.Imm == 0 ? None : Anything;
    return;
  case Op::Param:
    if (IsPointer) {
      Sources[Index] = {Graph.node(&Function, Role::Parameter, I.Ref)};
      Places[Index] = PointeeOf(I.Ref);
    }
    return;
  case Op::Global:
    Places[Index] = Graph.node(In.Entities[I.Ref], Role::Global);
    return;
  case Op::Local:
    Places[Index] = Graph.node(&Of, Role::Local, I.Ref);
    return;
  case Op::Get:
    if (IsPointer)
      Sources[Index] = {Graph.node(&Of, Role::Local, I.Ref)};
    if (auto Parameter = ParameterIn.find(I.Ref);
        Parameter != ParameterIn.end() && IsPointer)
      Places[Index] = PointeeOf(Parameter->second);
    return;
  case Op::Set:
    if (!ParameterIn.contains(I.Ref))
      escape(I.A);
    if (IsPointer)
      flow(Sources[I.A], Graph.node(&Of, Role::Local, I.Ref));
    return;
  case Op::Load:
    if (IsPointer && Places[I.A] != None && !Pointees.contains(Places[I.A]))
      Sources[Index] = {Graph.Reads[{&Of, Index}] = Places[I.A]};
    return;
  case Op::Store:
    escape(I.B);
    return flow(IsPointer ? Sources[I.B] : Source(), Places[I.A]);
  case Op::Field:
    // A field without a node of its own must not be mistaken for its record.
    Places[Index] =
        I.Ref == None ? None : Graph.node(In.Module->Members[I.Ref]);
    Sources[Index] = {Sources[I.A].From, true};
    return escape(I.A);
  case Op::Index:
  case Op::Cast:
    Places[Index] = Places[I.A];
    Sources[Index] = {Sources[I.A].From,
                      Sources[I.A].Interior || I.Kind == Op::Index};
    return;
  case Op::Return:
    if (I.A != None)
      flow(Sources[I.A], Graph.node(&Function, Role::Result));
    return escape(I.A);
  case Op::Call:
  case Op::Launch:
    escape(I.B);
    return call(Index);
  case Op::Opaque:
    for (const ir::Argument &Given : Code.argumentsOf(I))
      escape(Given.Value);
    return;
  case Op::Binary:
    escape(I.B);
    [[fallthrough]];
  case Op::Copy:
    return escape(I.A);
  default:
    return;
  }
}

void Origins::FunctionScan::run() {
  DenseMap<uint32_t, unsigned> Assignments;
  for (const ir::Instr &I : Code.Code) {
    if (I.Kind != Op::Set)
      continue;
    if (++Assignments[I.Ref] == 1 && Code.Code[I.A].Kind == Op::Param)
      ParameterIn[I.Ref] = Code.Code[I.A].Ref;
    else
      ParameterIn.erase(I.Ref);
  }
  for (Reg Index = 0; Index < Code.Code.size(); ++Index)
    visit(Index);
}

static void collectClasses(TypeRef Type, StringSet<> &Classes) {
  while (Type->Element != None)
    Type = Type.element();
  if (Type.is(ir::TypeKind::Record) && Classes.insert(Type->Name).second)
    for (const ir::Field &Field : Type->Fields)
      collectClasses(Type.other(Field.Type), Classes);
}

void Origins::distrustUnreadWriters() {
  StringSet<> UnreadNames, ClassesOfUnreadCode, Sealed;
  DenseSet<const Entity *> Called, Bound;
  for (const Unit &In : Whole.Units) {
    UnreadNames.insert_range(In.Module->UnreadNames);
    Bound.insert_range(In.Entities);
    for (const ir::Member &Member : In.Module->Members)
      if (Member.Sealed)
        Sealed.insert(Member.Name);
  }
  bool HasUnreadCode = false;
  for (const Entity &E : Whole.Entities) {
    Called.insert_range(E.Callees);
    if (E->Kind != ir::SymbolKind::Function || E.HostBody || E.Api ||
        E->Library || !Bound.contains(&E))
      continue;
    HasUnreadCode = true;
    for (const ir::Parameter &Parameter : E->Parameters)
      collectClasses(E.type(Parameter.Type), ClassesOfUnreadCode);
  }
  auto Distrust = [&](Node N) { Nodes[N].Mixed = true; };
  auto IsUnread = [&](StringRef Name) {
    return UnreadNames.contains(Name.drop_front(Name.rfind(':') + 1));
  };
  for (const Entity &E : Whole.Entities) {
    // A library's users may call and assign whatever it declares in a header.
    const bool Open = (E->Exposed && (!Whole.Main || HasUnreadCode)) ||
                      IsUnread(E->Qualified);
    if (E->Kind == ir::SymbolKind::Variable &&
        (Open || !E->Defined || E->Lives != ir::Storage::Host))
      Distrust(node(&E, Role::Global));
    if (E.HostBody && (Open || E.AddressTaken || !Called.contains(&E)))
      for (uint32_t Position = 0; Position < E->Parameters.size(); ++Position)
        Distrust(node(&E, Role::Parameter, Position));
  }
  for (const Unit &In : Whole.Units)
    for (const ir::Member &Member : In.Module->Members)
      if (IsUnread(Member.Name) ||
          (!Sealed.contains(Member.Name) &&
           (!Whole.Main || ClassesOfUnreadCode.contains(Member.Class))))
        Distrust(node(Member));
}

static bool absorb(Origin &Into, const Origin &From, bool Interior) {
  if (Into.Mixed || (!From.Mixed && !From.Allocator))
    return false;
  if (From.Mixed ||
      (Into.Allocator &&
       (Into.Allocator->Memory != From.Allocator->Memory ||
        Into.Allocator->Align != From.Allocator->Align ||
        Into.Allocator->ReleasedBy != From.Allocator->ReleasedBy)))
    return Into.Mixed = true;
  Interior |= From.Interior || Into.Interior;
  const bool Changed = !Into.Allocator || Into.Interior != Interior;
  if (!Into.Allocator)
    Into = From;
  Into.Interior = Interior;
  return Changed;
}

void Origins::solve() {
  llvm::stable_sort(
      Flows, [](const Flow &A, const Flow &B) { return A.From < B.From; });
  std::vector<Node> Work;
  for (Node N = Nodes.size(); N-- > 0;)
    Work.push_back(N);
  while (!Work.empty()) {
    const Node From = Work.back();
    Work.pop_back();
    for (auto Next = partition_point(
             Flows, [&](const Flow &F) { return F.From < From; });
         Next != Flows.end() && Next->From == From; ++Next)
      if (absorb(Nodes[Next->To], Nodes[From], Next->Interior))
        Work.push_back(Next->To);
  }
}

Origins::Origins(const Program &Whole) : Whole(Whole), Nodes{{.Mixed = true}} {
  for (const Entity *Function : Whole.TopDown) {
    FunctionScan(*this, *Function, *Function->HostBody).run();
    if (Function->DeviceBody && Function->DeviceBody != Function->HostBody)
      FunctionScan(*this, *Function, *Function->DeviceBody).run();
  }
  distrustUnreadWriters();
  solve();
  conclude();
}

void Origins::conclude() {
  const std::vector<Origin> Solved = std::exchange(Nodes, {});
  for (const auto &[Read, From] : std::exchange(Reads, decltype(Reads)())) {
    const Origin &Found = Solved[From];
    if (Found.Mixed || !Found.Allocator ||
        Found.Allocator->Memory == Space::Unknown ||
        (Found.Allocator->Memory == Space::Pageable && Whole.RegistersMemory))
      continue;
    Reads[Read] = Nodes.size();
    Nodes.push_back(Found);
    if (Found.Allocator->Memory != Space::Pageable)
      LoadingCudaMemory.insert(Read.first);
  }
  Flows = decltype(Flows)();
  Numbered = decltype(Numbered)();
}

const Origin *Origins::of(const Body &Code, Reg Read) const {
  auto Found = Reads.find({&Code, Read});
  return Found == Reads.end() ? nullptr : &Nodes[Found->second];
}

} // namespace cuptr::engine
