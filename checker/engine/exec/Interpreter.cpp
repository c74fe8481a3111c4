// Control flow. Blocks run in source order, and states merge where paths meet.
#include "checker/engine/exec/Interpreter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;

namespace cuptr::engine {

/// Past the soft limit calls are no longer followed; their callees become entry
/// points of their own. At the hard limit the run ends.
constexpr uint64_t MainSoftLimit = 500'000, EntrySoftLimit = 50'000,
                   RunHardLimit = 2'000'000;

std::vector<const Entity *> Interpreter::run(const Entity &Entry) {
  SoftLimit = &Entry == Whole.Main ? MainSoftLimit : EntrySoftLimit;
  // The size of a function alone must never cut it short.
  HardLimit = RunHardLimit + 20 * routineOf(*Entry.HostBody).Code.size();
  FromMain = &Entry == Whole.Main;
  Rules.beginRun(*this);
  State S;
  if (FromMain)
    runDynamicInitializers(S);
  if (Entry->Runs == ir::Target::Kernel || Entry->Runs == ir::Target::Device)
    runThreads(S, Entry, {}, nullptr);
  else
    invoke(S, *Entry.HostBody, {.Function = &Entry}, unknownArguments(Entry),
           Make.unknown(Scalar::pointer()));
  if (isExhausted())
    CutShort.push_back(&Entry);
  Rules.endRun();
  return CutShort;
}

const Routine &Interpreter::routineOf(const Body &Code) {
  std::unique_ptr<Routine> &Known = Routines[&Code];
  if (!Known)
    Known = std::make_unique<Routine>(Code);
  return *Known;
}

const Value *Interpreter::invoke(State &S, const Body &Callee,
                                 Activation Entered,
                                 ArrayRef<const Value *> Arguments,
                                 const Value *ResultAddress) {
  const SaveAndRestore Deeper(Depth, Depth + 1);
  const SaveAndRestore Inside(Stack,
                              Entered.IsLaunch ? Stack : Make.keep(Entered));
  const Routine &Code = routineOf(Callee);
  Frame F{Code, Callee.In->Module, Arguments,
          ResultAddress ? ResultAddress : Values::opaque()};
  F.Registers.resize(Code.Code.size(), Values::opaque());
  Covered[&Callee].resize(F.exit());

  State &Entry = F.Pending[0] = {S.Path, std::move(S.Regions)};
  Entry.Slots.resize(Code.Locals.size());
  runBlocks(F);
  auto Exit = F.Pending.find(F.exit());
  if (Exit == F.Pending.end() || isExhausted()) {
    S.Path = Never;
    return Values::opaque();
  }
  S.Path = Exit->second.Path;
  S.Regions = std::move(Exit->second.Regions);
  return Exit->second.Slots[0];
}

void Interpreter::arrive(Waiting &At, uint32_t Block, State S) {
  if (S.Path == Never)
    return;
  if (auto Earlier = At.find(Block); Earlier != At.end())
    Mem.merge(Earlier->second, S, side());
  else
    At.emplace(Block, std::move(S));
}

/// Runs the waiting blocks of the current loop, or of the whole function, once.
void Interpreter::runBlocks(Frame &F) {
  const ActiveLoop Loop = F.Loop;
  const uint32_t Last = Loop.First == None ? F.exit() - 1 : Loop.Last;
  for (uint32_t From = 0; !isExhausted();) {
    auto Next = F.Pending.lower_bound(From);
    if (Next == F.Pending.end() || Next->first > Last)
      return;
    const uint32_t Block = Next->first;
    uint32_t Inner = None;
    for (uint32_t Around = F.Code.LoopEnd[Block] != None
                               ? Block
                               : F.Code.EnclosingLoop[Block];
         Around != Loop.First && Around != None;
         Around = F.Code.EnclosingLoop[Around])
      Inner = Around;
    if (Inner == None) {
      runBlock(F, Block, std::move(F.Pending.extract(Next).mapped()));
      From = Block + 1;
    } else {
      runLoop(F, Inner);
      From = F.Code.LoopEnd[Inner] + 1;
    }
  }
}

void Interpreter::runBlock(Frame &F, uint32_t Block, State S) {
  Covered[&F.Code.Of].set(Block);
  const std::vector<ir::Instr> &Code = F.Code.Code;
  ir::Reg Index = F.Code.Blocks[Block];
  for (; !Code[Index].endsBlock(); ++Index) {
    ++Steps;
    F.Registers[Index] = execute(F, S, Code[Index]);
    if (S.Path == Never)
      return;
  }
  Steps += 1 + std::exchange(Make.Logic.Work, 0) / 2 +
           std::exchange(Mem.Work, 0) / 8;
  const ir::Instr &Last = Code[Index];
  if (Last.Kind == Op::Jump)
    arrive(F.Pending, Last.Ref, std::move(S));
  else if (Last.Kind == Op::Branch)
    branch(F, std::move(S), Last);
  else if (Last.Kind == Op::Return)
    leave(F, std::move(S), Last);
}

void Interpreter::branch(Frame &F, State S, const ir::Instr &I) {
  Guards &Logic = Make.Logic;
  const auto Else = static_cast<uint32_t>(I.Imm);
  Guard Taken = Make.isTrue(F.Registers[I.A]);
  if (F.Loop.Counter && Else > F.Loop.Last)
    Taken = Logic.untilFirstFailure(Taken, F.Loop.Counter);
  const Guard ThenPath = Logic.both(S.Path, Taken);
  const Guard ElsePath = ThenPath == S.Path ? Never
                         : ThenPath == Never
                             ? S.Path
                             : Logic.both(S.Path, Logic.negate(Taken));
  if (ThenPath == Never || ElsePath == Never)
    return arrive(F.Pending, ThenPath == Never ? Else : I.Ref, std::move(S));
  State Other = S;
  S.Path = ThenPath;
  Other.Path = ElsePath;
  arrive(F.Pending, I.Ref, std::move(S));
  arrive(F.Pending, Else, std::move(Other));
}

void Interpreter::leave(Frame &F, State S, const ir::Instr &I) {
  const Value *Result = Values::opaque();
  if (I.A != None)
    Result = Make.moved(Make.restrict(F.Registers[I.A], S.Path),
                        {.Kind = Step::Returned,
                         .At = {Stack->Call, Stack->Caller},
                         .Name = Stack->Function->name()});
  for (auto [Local, Held] : zip(F.Code.Locals, S.Slots))
    if (Held && Local.InMemory)
      end(S, Held);
  S.Slots.assign(1, Result);
  arrive(F.Pending, F.exit(), std::move(S));
}

const Value *Interpreter::split(
    State &S, const Value *V,
    function_ref<const Value *(State &, const Alternative &)> Body) {
  if (V->only())
    return Body(S, V->Alternatives[0]);
  Waiting Outcome;
  for (const Alternative &A : V->Alternatives) {
    State Part{Make.Logic.both(S.Path, A.When), S.Regions};
    if (Part.Path == Never)
      continue;
    const Value *Result = Body(Part, A);
    Part.Slots.assign(1, Result);
    arrive(Outcome, 0, std::move(Part));
  }
  S.Path = Outcome.empty() ? Never : Outcome[0].Path;
  if (S.Path == Never)
    return Values::opaque();
  S.Regions = std::move(Outcome[0].Regions);
  return Outcome[0].Slots[0];
}

} // namespace cuptr::engine
