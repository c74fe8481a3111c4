#include "checker/engine/summary/Summaries.h"

#include "checker/engine/summary/ParameterFlow.h"
#include "checker/ir/Wire.h"
#include "checker/support/Hash.h"

#include "llvm/ADT/SCCIterator.h"

using namespace llvm;

namespace {
struct CallNode {
  const cuptr::engine::Entity *Function = nullptr;
  std::vector<const CallNode *> Callees;
};
} // namespace

template <> struct llvm::GraphTraits<const CallNode *> {
  using NodeRef = const CallNode *;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace cuptr::engine {

static void fields(auto &IO, wire::Is<ParameterUsage> auto &U) {
  IO(U.Direct, U.Indirect);
}
static void fields(auto &IO, wire::Is<ParameterFlow::UnreadCode> auto &U) {
  IO(U.Why, U.Where, U.Callee);
}
static void fields(auto &IO, wire::Is<ParameterFlow> auto &F) {
  IO(F.Parameters, F.WrittenMembers, F.Unread);
}

/// Covers all that parameterFlowOf reads. A callee with code counts by its
/// summary alone, so an edit to it goes no further than that changes.
uint64_t Summaries::keyOf(const Entity &Function, const Body &Code) const {
  Hash Key(Function->Digest, Code.In->Module->Functions.checksumOf(Code.Id));
  auto AddCallee = [&](const Entity *Callee) {
    if (!Callee->HostBody)
      return void(Key.add((*Callee)->Digest));
    Key.add(ByEntity[Callee->Id].Parameters.size());
    for (const ParameterUsage &How : ByEntity[Callee->Id].Parameters)
      Key.add(How.Direct, How.Indirect);
  };
  for_each(Function.Callees, AddCallee);
  for (const ir::Reg Call : Code.HiddenCalls)
    if (const CallTargets *Targets = Pointers.targetsOf(Code, Call)) {
      Key.add(Call, Targets->Open, Targets->Functions.size());
      for_each(Targets->Functions, AddCallee);
    }
  return Key;
}

void Summaries::addParameterFlow(const Entity &Function, const Body &Code) {
  const uint64_t Key = Records ? keyOf(Function, Code) : 0;
  ParameterFlow Flow;
  if (const StringRef Bytes = Records ? Records->lookup(Key) : "";
      wire::decode(Bytes, Flow)) {
    ++Recalled;
    Records->keep(Key, Bytes);
  } else {
    ++Read;
    Flow = parameterFlowOf(Code, Function->Parameters.size(), Pointers, *this);
    if (Records)
      Records->keep(Key, wire::encode(Flow));
  }

  Summary &Mine = ByEntity[Function.Id];
  for (auto [Into, Found] : zip(Mine.Parameters, Flow.Parameters)) {
    Into.Direct |= Found.Direct;
    Into.Indirect |= Found.Indirect;
  }
  for (const uint32_t Index : Flow.WrittenMembers)
    Mine.WrittenMembers.set(Code.In->Members[Index]->Id);
  for (const auto &[Why, Where, Callee] : Flow.Unread)
    if (!Mine.UnreadCode)
      Mine.UnreadCode = &Losses.emplace_back(Loss{
          Why, {Code.In->Module, Where}, Names.insert(Callee).first->getKey()});
  for (const Side Runs : {Side::Host, Side::Device})
    if (const Clone *All = Pointers.cloneOf(Code, Runs))
      for (const auto [Value, Position] : Code.Parameters)
        if (const Pointees *Given = All->pointeesOf(Value);
            Given && Position < Mine.Parameters.size())
          Mine.Parameters[Position].Given |= Given->Kinds;
}

void Summaries::summarize(const Entity &Function) {
  Summary &Mine = ByEntity[Function.Id];
  for (const Body *Code : Function.bodies())
    addParameterFlow(Function, *Code);
  for (const Entity *Variable : Function.Globals)
    Mine.Globals.set(Variable->Id);
  for (const Entity *Variable : Function.WrittenGlobals) {
    Mine.Globals.set(Variable->Id);
    Mine.WrittenGlobals.set(Variable->Id);
  }
  for (const Entity *Callee : concat<const Entity *const>(
           Function.Callees, Pointers.hiddenCalleesOf(Function))) {
    const Summary &Theirs = ByEntity[Callee->Id];
    if (Callee == &Function)
      continue;
    Mine.TouchesCuda |= Theirs.TouchesCuda;
    Mine.Registers |= Theirs.Registers;
    Mine.UnreadCode = Mine.UnreadCode ? Mine.UnreadCode : Theirs.UnreadCode;
    Mine.WrittenMembers |= Theirs.WrittenMembers;
    Mine.Globals |= Theirs.Globals;
    Mine.WrittenGlobals |= Theirs.WrittenGlobals;
  }
}

Summaries::Summaries(const Program &Whole, const PointsTo &Pointers,
                     Memo *Records)
    : Pointers(Pointers), Records(Records), ByEntity(Whole.Entities.size()) {
  std::vector<CallNode> Nodes(Whole.Entities.size());
  CallNode Root;
  for (const Entity &E : Whole.Entities) {
    ByEntity[E.Id].TouchesCuda = E.UsesCuda;
    ByEntity[E.Id].Registers = E.Api && E.Api->registersMemory();
    if (!E.HostBody)
      continue;
    Nodes[E.Id].Function = &E;
    Root.Callees.push_back(&Nodes[E.Id]);
    for (const Entity *Callee :
         concat<const Entity *const>(E.Callees, Pointers.hiddenCalleesOf(E)))
      if (Callee->HostBody)
        Nodes[E.Id].Callees.push_back(&Nodes[Callee->Id]);
  }

  std::vector<const CallNode *> BottomUp;
  for (auto Component = scc_begin<const CallNode *>(&Root);
       Component->front() != &Root; ++Component) {
    for (const CallNode *Node : *Component)
      ByEntity[Node->Function->Id].Parameters.resize(
          (*Node->Function)->Parameters.size());
    for (bool Changed = true; std::exchange(Changed, false);)
      for (const CallNode *Node : *Component) {
        const Summary &Mine = ByEntity[Node->Function->Id];
        const Summary Before = Component.hasCycle() ? Mine : Summary();
        summarize(*Node->Function);
        Changed |= Component.hasCycle() && Before != Mine;
      }
    for (const CallNode *Node : *Component) {
      uint64_t Weight = Node->Function->Instructions;
      for (const CallNode *Callee : Node->Callees)
        Weight += ByEntity[Callee->Function->Id].Weight;
      ByEntity[Node->Function->Id].Weight =
          std::min<uint64_t>(Weight, 1U << 30);
      BottomUp.push_back(Node);
    }
  }

  DenseMap<const CallNode *, size_t> Earliest;
  for (const CallNode *Node : reverse(BottomUp)) {
    // Whoever has the address of a function may turn out to call it.
    const size_t Wave =
        std::max<size_t>(Earliest.lookup(Node), Node->Function->AddressTaken);
    Waves.resize(std::max(Waves.size(), Wave + 1));
    Waves[Wave].push_back(Node->Function);
    for (const CallNode *Callee : Node->Callees)
      Earliest[Callee] = std::max(Earliest.lookup(Callee), Wave + 1);
  }
}

} // namespace cuptr::engine
