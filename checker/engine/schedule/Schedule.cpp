#include "checker/engine/schedule/Schedule.h"

#include "checker/engine/base/Budgets.h"
#include "checker/engine/library/LibraryCall.h"
#include "checker/engine/schedule/Journal.h"
#include "checker/support/DeepStack.h"

#include "llvm/ADT/StringExtras.h"
#include <atomic>
#include <mutex>

using namespace llvm;

namespace cuptr::engine {

/// The side to run Function on by itself, if that can show anything.
static std::optional<Side> entrySide(const Entity &Function,
                                     const Survey &Known) {
  if (Function->Library || Function->Kind != ir::SymbolKind::Function)
    return std::nullopt;
  if (Function->Runs == ir::ExecutionSpace::Kernel ||
      Function->Runs == ir::ExecutionSpace::Device)
    return Side::Device;
  // Only a caller can tell on which side other `__host__ __device__` code runs.
  if (Function->Runs == ir::ExecutionSpace::Both)
    return any_of(Function.Callees,
                  [](const Entity *Callee) {
                    return Callee->UsesCuda && Callee->Api &&
                           (*Callee)->Runs == ir::ExecutionSpace::Host;
                  })
               ? std::optional(Side::Host)
               : std::nullopt;
  return Known.SummaryOf[Function].TouchesCuda ||
                 Known.Pointers.seesCudaMemory(Function)
             ? std::optional(Side::Host)
             : std::nullopt;
}

static bool hasOnlySeenCallers(const Entity &Function, const Survey &Known) {
  return !Function.AddressTaken && !Known.Pointers.hasUnseenCallers(Function) &&
         !Known.Pointers.isDead(Function);
}

static bool hasUnreachedCode(const Body &Code, const VisitedBlocks &Visited) {
  const auto Seen = Visited.find(&Code);
  return Seen == Visited.end() || Code.Telling.test(Seen->second);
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
  Schedule(const Survey &Known, ObserverFactory Observe,
           const ScheduleOptions &Options)
      : Known(Known), Observe(Observe), Options(Options) {
    if (Options.Records)
      Past.emplace(Known, *Options.Records);
  }

  void run(ArrayRef<const Entity *> Entries);
  /// Runs those of the functions that have code which no run has reached.
  void runWave(ArrayRef<const Entity *> Functions);

  ScheduleResult finish() &&;

private:
  bool needsRun(const Entity &Function) const;
  RunOptions optionsFor(const Entity &Entry);
  bool isFrugal(const Entity &Entry);
  bool isRuledOut(const Entity &Entry) const;
  void leaveCallees(const Entity &Function);

  const Survey &Known;
  ObserverFactory Observe;
  const ScheduleOptions &Options;
  DenseMap<std::pair<StringRef, uint32_t>, unsigned> Instances;
  VisitedBlocks Visited;
  TagsAtCalls CallersTags;
  std::optional<Journal> Past;
  SetVector<const Entity *> CutShort, Unfollowed;
  ScheduleResult Result;
  /// The functions that may run in ways that no run has followed.
  SkippedCalls Unfinished;
};

} // namespace

bool Schedule::needsRun(const Entity &Function) const {
  const std::optional<Side> Runs = entrySide(Function, Known);
  const Body *Code = Runs ? Function.body(*Runs) : nullptr;
  return Code && &Function != Known.Whole.Main &&
         !(Function.In->Borrowed && Known.Pointers.isDead(Function)) &&
         (CutShort.contains(&Function) || Known.Pointers.tagHolding(Function) ||
          hasUnreachedCode(*Code, Visited));
}

bool Schedule::isFrugal(const Entity &Entry) {
  const SourceRef Where = Entry.where();
  return Where &&
         ++Instances[{Where.Module->Files[Where->File].Path, Where->Offset}] >
             budget::ThoroughInstances;
}

bool Schedule::isRuledOut(const Entity &Entry) const {
  return Known.Whole.Main && !Unfinished.ByCallee.contains(&Entry) &&
         hasOnlySeenCallers(Entry, Known);
}

/// Nothing is known of how Function calls its callees.
void Schedule::leaveCallees(const Entity &Function) {
  for (const Entity *Callee : concat<const Entity *const>(
           Function.Callees, Known.Pointers.hiddenCalleesOf(Function)))
    Unfinished.note(*Callee, {});
}

RunOptions Schedule::optionsFor(const Entity &Entry) {
  RunOptions How{.ApplyModel = applyModel,
                 .Frugal = isFrugal(Entry),
                 .EveryAccess = Options.EveryAccess,
                 .CallersTags = CallersTags.ByCallee.lookup(&Entry),
                 .RuledOut = isRuledOut(Entry)};
  if (hasOnlySeenCallers(Entry, Known))
    How.CallersModes = Unfinished.ByCallee.lookup(&Entry);
  const auto [File, Line] = Options.DumpStateAt.rsplit(':');
  if (to_integer(Line, How.DumpLine))
    How.DumpFile = File;
  return How;
}

void Schedule::run(ArrayRef<const Entity *> Entries) {
  struct Task {
    RunOptions How;
    std::unique_ptr<Observer> Rules;
    RunResult Outcome;
  };
  std::vector<Task> Tasks;
  for (const Entity *Entry : Entries) {
    // A kernel that was too much for one launch gets the budget of a whole run.
    CutShort.remove(Entry);
    Tasks.push_back({optionsFor(*Entry), Observe(), RunResult()});
  }
  std::mutex Lock;
  inParallel(Tasks.size(), Options.Threads, [&](size_t Index) {
    const Entity &Entry = *Entries[Index];
    auto &[How, Rules, Outcome] = Tasks[Index];
    std::unique_lock Held(Lock);
    if (std::optional<RunResult> Recalled =
            Past ? Past->recall(Entry, How, *Rules) : std::nullopt) {
      Outcome = std::move(*Recalled);
      ++Result.Recalled;
    } else {
      Held.unlock();
      Outcome = Run(Known, Entry, *Rules, How).execute();
      Held.lock();
      ++Result.Runs;
      if (Past)
        Past->record(Entry, How, Outcome, *Rules);
    }
    for (const auto &[Code, Blocks] :
         std::exchange(Outcome.Visited, VisitedBlocks()))
      Visited[Code] |= Blocks;
    Outcome.Consulted = DenseSet<Reference>();
  });
  for (const Task &Done : Tasks) {
    Done.Rules->commit();
    if (!Done.How.RuledOut) {
      for (const auto &[Callee, Given] : Done.Outcome.Skipped.ByCallee)
        Unfinished.note(*Callee, Given);
      for (const Entity *Function : Done.Outcome.CutShort) {
        Unfinished.note(*Function, {});
        leaveCallees(*Function);
      }
    }
    CutShort.insert_range(Done.Outcome.CutShort);
    Unfollowed.insert_range(Done.Outcome.Unfollowed);
    CallersTags.join(Done.Outcome.Tags);
  }
}

void Schedule::runWave(ArrayRef<const Entity *> Functions) {
  std::vector<const Entity *> Entries;
  for (const Entity *Function : Functions)
    if (needsRun(*Function))
      Entries.push_back(Function);
    else if (Unfinished.ByCallee.contains(Function) ||
             (Function != Known.Whole.Main &&
              !Known.Pointers.isDead(*Function) &&
              Known.Pointers.hasUnseenCallers(*Function)))
      leaveCallees(*Function);
  run(Entries);
}

ScheduleResult Schedule::finish() && {
  std::vector<std::string> &Reasons = Result.Incomplete;
  Reasons.resize(Known.Whole.Units.size());
  for (const Entity *Function : Unfollowed)
    Reasons[Function->In->Position] =
        ("the analysis ran out of steps before a call of '" + Function->name() +
         "' that may hand a pointer to the wrong side")
            .str();
  for (const Entity *Function : CutShort)
    Reasons[Function->In->Position] =
        ("the analysis of '" + Function->name() + "' ran out of steps").str();
  return std::move(Result);
}

ScheduleResult analyze(const Survey &Known, ObserverFactory Observe,
                       const ScheduleOptions &Options) {
  Schedule Runs(Known, Observe, Options);
  if (Known.Whole.Main)
    Runs.run(Known.Whole.Main);
  for (const std::vector<const Entity *> &Wave : Known.SummaryOf.Waves)
    Runs.runWave(Wave);
  return std::move(Runs).finish();
}

} // namespace cuptr::engine
