#include "rules/core/Check.h"

#include "checker/engine/exec/Analysis.h"
#include "rules/core/Claims.h"
#include "rules/core/Rule.h"

#include <set>

using namespace llvm;

namespace cuptr::rules {

std::vector<StringRef> ruleNames() {
  std::vector<StringRef> Names{
#define RULE(Name, Class) Name,
#include "rules/Rules.def"
  };
  sort(Names);
  return Names;
}

const engine::Models &builtinModels() {
  static const engine::Models Loaded = [] {
    static constexpr std::pair<StringLiteral, StringLiteral> Files[] = {
#include "Models.inc"
    };
    engine::Models Result;
    for (const auto &[Name, Text] : Files)
      if (Error Problem = Result.load(Text, Name, /*FromUser=*/false))
        reportFatalInternalError(std::move(Problem));
    return Result;
  }();
  return Loaded;
}

namespace {

using RuleList = std::vector<std::pair<StringRef, std::unique_ptr<Rule>>>;

/// A warning that has outlived its run.
struct Candidate {
  Finding Result;
  Location Origin, Caller;
  /// The device variables whose shadows it is about.
  SmallVector<const engine::Entity *, 1> Shadows;
};

/// Keeps one finding for each mistake, whichever runs come upon it.
class Collector {
public:
  void addRun(MutableArrayRef<Candidate> Found);
  void add(Candidate &Found);
  std::vector<Finding> takeFindings();

private:
  std::vector<Finding> Findings;
  std::set<std::tuple<std::string, Location, Location>> Seen, SeenCallers;
  /// With the number of the run that reported each.
  std::map<std::pair<std::string, Location>, unsigned> SeenPlaces;
  DenseSet<const engine::Entity *> SeenShadows;
  unsigned Runs = 0;
};

/// Offers each event of a run to the rules in turn.
class Dispatcher final : public engine::Observer {
public:
  Dispatcher(const RuleList &Rules, const CheckOptions &Options,
             Collector &Results)
      : Rules(Rules), Options(Options), Results(Results) {}

  void beginRun(engine::Facts &Facts) override { Known = &Facts; }
  void endRun() override;
  void commit() override { Results.addRun(Kept); }
  bool notice(const Access &Event) override { return offer(Event); }
  bool notice(const Transfer &Event) override { return offer(Event); }
  bool notice(const Release &Event) override { return offer(Event); }
  bool notice(const SymbolUse &Event) override { return offer(Event); }
  bool notice(const PackedLaunch &Event) override { return offer(Event); }
  bool notice(const IndirectCall &Event) override { return offer(Event); }
  size_t mark() const override { return Pending.size(); }
  void rollBack(size_t Mark) override {
    Pending.erase(Pending.begin() + static_cast<ptrdiff_t>(Mark),
                  Pending.end());
  }

private:
  template <typename Event> bool offer(const Event &Happened) {
    for (const auto &[Name, Checker] : Rules)
      if (Verdict Found = Checker->check(Happened, {*Known, Options})) {
        if (Known->restsOnLostFlag(Found->Culprit))
          return false;
        Found->Result.Rule = Name;
        Found->Result.Testable = claimOf(Happened, *Found, Options);
        Known->markReported(Found->Culprit);
        Pending.push_back(std::move(*Found));
        return true;
      }
    return false;
  }

  const RuleList &Rules;
  const CheckOptions &Options;
  Collector &Results;
  engine::Facts *Known = nullptr;
  std::vector<Warning> Pending;
  std::vector<Candidate> Kept;
};

} // namespace

void Dispatcher::endRun() {
  for (Warning &Found : std::exchange(Pending, {})) {
    Candidate Next{std::move(Found.Result), Found.Origin, Found.Caller};
    bool Doubtful = false;
    for (const Target &T : Found.Culprit.Targets) {
      if (!T.Base)
        continue;
      Doubtful |= !T.Released && Known->isUsedOtherwise(*T.Base, T.When);
      if (T.Base->Memory == Space::Shadow)
        Next.Shadows.push_back(T.Base->Declared);
    }
    if (!Doubtful)
      Kept.push_back(std::move(Next));
  }
}

void Collector::add(Candidate &Found) {
  const Finding &Result = Found.Result;
  const bool NewOrigin =
      Seen.emplace(Result.Rule, Result.Where, Found.Origin).second;
  const bool NewCaller =
      SeenCallers.emplace(Result.Rule, Result.Where, Found.Caller).second;
  if (!Result.Where.File.empty() && NewOrigin && NewCaller)
    Findings.push_back(std::move(Found.Result));
}

void Collector::addRun(MutableArrayRef<Candidate> Found) {
  ++Runs;
  for (Candidate &Next : Found) {
    if (any_of(Next.Shadows, [&](const engine::Entity *Variable) {
          return !SeenShadows.insert(Variable).second;
        }))
      continue;
    // A later run knows less, so at a place already reported it has nothing to
    // add.
    if (SeenPlaces.try_emplace({Next.Result.Rule, Next.Result.Where}, Runs)
            .first->second == Runs)
      add(Next);
  }
}

std::vector<Finding> Collector::takeFindings() {
  stable_sort(Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Rule) < std::tie(B.Where, B.Rule);
  });
  return std::move(Findings);
}

CheckResult check(const ir::LinkedProgram &Program,
                  ArrayRef<const ir::Module *> Modules,
                  const CheckOptions &Options) {
  const engine::Program Whole(
      Program, Modules, Options.Models ? *Options.Models : builtinModels());
  RuleList Rules;
#define RULE(Name, Class) Rules.emplace_back(Name, create##Class());
#include "rules/Rules.def"

  Collector Results;
  for (const auto &[Name, Checker] : Rules)
    for (Warning &Found : Checker->check(Whole)) {
      Found.Result.Rule = Name;
      Candidate Next{std::move(Found.Result), Found.Origin, Found.Caller};
      Results.add(Next);
    }
  std::vector<std::string> Incomplete = engine::analyze(
      Whole,
      [&] { return std::make_unique<Dispatcher>(Rules, Options, Results); },
      Options.Threads);
  CheckResult Result{Results.takeFindings(), std::move(Incomplete)};
  for (const auto &[Name, File] : Whole.Library.userNames())
    if (any_of(Whole.Entities, [&](const engine::Entity &E) {
          return engine::Models::fits(Name, E->Qualified);
        }))
      Result.MatchedModels.push_back(Name);
  return Result;
}

} // namespace cuptr::rules
