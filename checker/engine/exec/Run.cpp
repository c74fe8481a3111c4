#include "checker/engine/exec/Run.h"

#include "checker/engine/base/Budgets.h"
#include "checker/engine/exec/Frame.h"

using namespace llvm;

namespace cuptr::engine {

void Run::runOnHost(State &S) {
  const auto Arguments = Infer.argumentsOf(Entry, Side::Host);
  // A program can be started with no arguments.
  if (isFromMain() && !Arguments.empty())
    Make.Math.supply(Arguments[0]->only()->Terms[0].Sym, 1);
  Tagged.enter(S, Entry, Arguments);
  AsCalled = asGiven(*this, S, Arguments, Options.CallersModes);
  Frame(*this, *Entry.HostBody, {.Function = &Entry})
      .run(S, Arguments, Make.unknown(Scalar::pointer()));
}

RunResult Run::execute() {
  Work.SoftLimit =
      isFromMain() ? budget::MainSoftLimit : budget::EntrySoftLimit;
  Work.HardLimit =
      budget::RunHardLimit + budget::StepsPerInstruction * Entry.Instructions;
  Events.Rules.beginRun(Entry, Events);
  State S;
  // A program starts on device 0.
  S.World.Process.Context =
      isFromMain() ? Make.Math.constant(1) : Make.Math.unknown(Range::from(1));
  if (isFromMain())
    Variables.runDynamicInitializers(S);
  if (Entry->Runs == ir::ExecutionSpace::Kernel ||
      Entry->Runs == ir::ExecutionSpace::Device)
    Kernels.runThreads(S, Entry, {}, nullptr);
  else
    runOnHost(S);
  if (Work.isExhausted())
    Outcome.CutShort.push_back(&Entry);
  Touches.emitReaches();
  Unwritten.emitReads(S);
  Events.Rules.endRun();
  return std::move(Outcome);
}

const Routine &Run::routineOf(const Body &Code) {
  std::unique_ptr<Routine> &Loaded = Routines[&Code];
  if (Loaded)
    return *Loaded;
  Loaded = std::make_unique<Routine>(Code);
  Outcome.Consulted.insert({Code.In, Loaded->Symbol});
  for (const ir::Instr &I : Loaded->Code)
    if (I.namesSymbol())
      Outcome.Consulted.insert({Code.In, I.Ref});
  return *Loaded;
}

void Run::consult(const Entity &Named) {
  Outcome.Consulted.insert({Named.In, Named.symbol()});
}

const Entity &Run::resolve(const ir::Module *In, ir::SymbolId Symbol) {
  const Unit &Naming = Whole.unitOf(In);
  Outcome.Consulted.insert({&Naming, Symbol});
  return *Naming.Entities[Symbol];
}

void Run::noteVisit(const Body &Code, uint32_t Block) {
  if (BitVector &Seen = Outcome.Visited[&Code]; !Seen.test(Block)) {
    Seen.set(Block);
    Visits.emplace_back(&Code, Block);
  }
}

void Run::rollBack(Checkpoint To) {
  Events.Rules.rollBack(To.Notes);
  Budget.rollBack(To.Cases);
  Touches.rollBack(To.Touches);
  Unwritten.rollBack(To.Writes);
  Exceptions.Paths.resize(To.Throws);
  for (; Visits.size() > To.Visits; Visits.pop_back())
    Outcome.Visited[Visits.back().first].reset(Visits.back().second);
}

const Value *Run::pageableAccess() {
  if (!PageableAccess)
    PageableAccess = Make.unknown({ir::TypeKind::Bool, 1}, /*Uniform=*/true);
  return PageableAccess;
}

const Value *
Run::split(State &S, const Value *V,
           function_ref<const Value *(State &, const Alternative &)> Body) {
  if (V->only())
    return Body(S, V->Alternatives[0]);
  Mem.settle(S);
  std::optional<State> Joined;
  for (const Alternative &A : V->Alternatives) {
    State Part{Make.Logic.both(S.Path, A.When), S.World};
    if (Part.Path == Never)
      continue;
    Part.Slots.assign(1, Body(Part, A));
    Mem.settle(Part);
    if (Part.Path == Never)
      continue;
    if (Joined)
      Mem.merge(*Joined, Part, side());
    else
      Joined = std::move(Part);
  }
  S.Path = Joined ? Joined->Path : Never;
  if (!Joined)
    return Values::opaque();
  S.World = std::move(Joined->World);
  return Joined->Slots[0];
}

} // namespace cuptr::engine
