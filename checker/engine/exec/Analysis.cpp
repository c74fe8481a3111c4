#include "checker/engine/exec/Analysis.h"

#include "checker/engine/exec/Interpreter.h"
#include "checker/support/DeepStack.h"

#include <atomic>

using namespace llvm;
using cuptr::ir::Op;

namespace cuptr::engine {

/// How many instances of one template have their loops unrolled.
constexpr unsigned ThoroughInstances = 4;

/// The side to run Function on by itself, if that can show anything.
static std::optional<Side> entrySide(const Entity &Function,
                                     const Origins &Inferred) {
  if (Function->Library || Function->Kind != ir::SymbolKind::Function)
    return std::nullopt;
  if (Function->Runs == ir::Target::Kernel ||
      Function->Runs == ir::Target::Device)
    return Side::Device;
  // Only a caller can tell on which side other `__host__ __device__` code runs.
  if (Function->Runs == ir::Target::Both)
    return any_of(Function.Callees,
                  [](const Entity *Callee) {
                    return Callee->TouchesCuda && Callee->Api &&
                           (*Callee)->Runs == ir::Target::Host;
                  })
               ? std::optional(Side::Host)
               : std::nullopt;
  return Function.TouchesCuda || Inferred.loadsCudaMemory(Function)
             ? std::optional(Side::Host)
             : std::nullopt;
}

/// Blocks that only give up, as error checks do, are not worth another run.
static bool hasUnreachedCode(const Body &Code, const Coverage &Covered) {
  auto Seen = Covered.find(&Code);
  if (Seen == Covered.end())
    return true;
  if (Seen->second.all())
    return false;
  const ir::Function F = Code.load();
  for (auto [Block, Start] : enumerate(F.Blocks)) {
    if (Seen->second.test(Block))
      continue;
    bool Matters = false;
    ir::Reg Index = Start;
    for (; !F.Code[Index].endsBlock(); ++Index) {
      const ir::Instr &I = F.Code[Index];
      const Entity *Callee = I.Kind == Op::Call && I.Ref != ir::None
                                 ? Code.In->Entities[I.Ref]
                                 : nullptr;
      Matters |=
          I.Kind == Op::Launch || I.Kind == Op::Store ||
          (I.Kind == Op::Cast && I.Align > 1) ||
          (Callee &&
           (Callee->HostBody ||
            (Callee->Api && (Callee->TouchesCuda || Callee->Api->Release))));
    }
    if (Matters && F.Code[Index].Kind != Op::Stop)
      return true;
  }
  return false;
}

/// The functions in waves, callers before callees. Those of one wave do not
/// call each other, short of recursion, so none has to wait for another's
/// coverage.
static std::vector<std::vector<const Entity *>> wavesOf(const Program &Whole) {
  std::vector<std::vector<const Entity *>> Waves;
  DenseMap<const Entity *, size_t> Earliest;
  for (const Entity *Function : Whole.TopDown) {
    // Whoever has the address of a function may turn out to call it.
    const size_t Wave =
        std::max<size_t>(Earliest.lookup(Function), Function->AddressTaken);
    Waves.resize(std::max(Waves.size(), Wave + 1));
    Waves[Wave].push_back(Function);
    for (const Entity *Callee : Function->Callees)
      Earliest[Callee] = std::max(Earliest.lookup(Callee), Wave + 1);
  }
  return Waves;
}

/// Calls Work for each index below Count, on up to Threads deep stacks.
static void inParallel(size_t Count, unsigned Threads,
                       function_ref<void(size_t)> Work) {
  std::atomic<size_t> Next = 0;
  auto Drain = [&] {
    for (size_t Index = Next++; Index < Count; Index = Next++)
      Work(Index);
  };
  std::vector<llvm::thread> Helpers;
  while (Helpers.size() + 1 < std::min<size_t>(Threads, Count))
    Helpers.push_back(onDeepStack(Drain));
  Drain();
  for (llvm::thread &Helper : Helpers)
    Helper.join();
}

namespace {

class Schedule {
public:
  Schedule(const Program &Whole, ObserverFactory Observe, unsigned Threads)
      : Whole(Whole), Inferred(Whole), Observe(Observe), Threads(Threads) {}

  bool needsRun(const Entity &Function) const;
  void run(ArrayRef<const Entity *> Entries);

  SetVector<const Entity *> CutShort;

private:
  bool isFrugal(const Entity &Entry);

  const Program &Whole;
  const Origins Inferred;
  ObserverFactory Observe;
  unsigned Threads;
  DenseMap<std::pair<StringRef, uint32_t>, unsigned> Instances;
  Coverage Covered;
};

} // namespace

bool Schedule::needsRun(const Entity &Function) const {
  const std::optional<Side> Runs = entrySide(Function, Inferred);
  const Body *Code = Runs ? Function.body(*Runs) : nullptr;
  return Code && &Function != Whole.Main &&
         (CutShort.contains(&Function) || hasUnreachedCode(*Code, Covered));
}

bool Schedule::isFrugal(const Entity &Entry) {
  const SourceRef Where = Entry.where();
  return Where &&
         ++Instances[{Where.Module->Files[Where->File].Path, Where->Offset}] >
             ThoroughInstances;
}

void Schedule::run(ArrayRef<const Entity *> Entries) {
  struct Run {
    bool Frugal;
    std::unique_ptr<Observer> Rules;
    std::vector<const Entity *> CutShort;
  };
  std::vector<Run> Runs;
  for (const Entity *Entry : Entries) {
    // A kernel that was too much for one launch gets the budget of a whole run.
    CutShort.remove(Entry);
    Runs.push_back({isFrugal(*Entry), Observe()});
  }
  std::mutex CoverageLock;
  inParallel(Runs.size(), Threads, [&](size_t Index) {
    Interpreter Next(Whole, Inferred, *Runs[Index].Rules);
    Next.Frugal = Runs[Index].Frugal;
    Runs[Index].CutShort = Next.run(*Entries[Index]);
    const std::scoped_lock Lock(CoverageLock);
    for (const auto &[Code, Blocks] : Next.Covered)
      Covered[Code] |= Blocks;
  });
  for (const Run &Done : Runs) {
    Done.Rules->commit();
    CutShort.insert_range(Done.CutShort);
  }
}

std::vector<std::string> analyze(const Program &Whole, ObserverFactory Observe,
                                 unsigned Threads) {
  Schedule Runs(Whole, Observe, Threads);
  if (Whole.Main)
    Runs.run(Whole.Main);
  for (std::vector<const Entity *> &Wave : wavesOf(Whole)) {
    llvm::erase_if(Wave, [&](const Entity *F) { return !Runs.needsRun(*F); });
    Runs.run(Wave);
  }
  std::vector<std::string> Reasons(Whole.Units.size());
  for (const Entity *Function : Runs.CutShort)
    Reasons[Function->In->Position] =
        ("the analysis of '" + Function->name() + "' ran out of steps").str();
  return Reasons;
}

} // namespace cuptr::engine
