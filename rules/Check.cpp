#include "rules/Check.h"

#include "checker/engine/Analysis.h"
#include "rules/Claims.h"
#include "rules/Rule.h"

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

/// Offers each event to the rules in turn, and collects their warnings.
class Dispatcher final : public engine::Observer {
public:
  explicit Dispatcher(const CheckOptions &Options) : Options(Options) {
#define RULE(Name, Class) Rules.emplace_back(Name, create##Class());
#include "rules/Rules.def"
  }

  void beginRun(engine::Facts &Facts) override { Known = &Facts; }
  void endRun() override;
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

  void checkDeclarations(const engine::Program &Whole);
  std::vector<Finding> takeFindings();

private:
  template <typename Event> bool offer(const Event &Happened) {
    for (const auto &[Name, Checker] : Rules)
      if (Verdict Found = Checker->check(Happened, {*Known, Options})) {
        Found->Result.Rule = Name;
        Found->Result.Testable = claimOf(Happened, *Found, Options);
        Known->markReported(Found->Culprit);
        Pending.push_back(std::move(*Found));
        return true;
      }
    return false;
  }
  void accept(Warning &Found);

  const CheckOptions &Options;
  std::vector<std::pair<StringRef, std::unique_ptr<Rule>>> Rules;
  engine::Facts *Known = nullptr;
  std::vector<Warning> Pending;
  std::vector<Finding> Findings;
  std::set<std::tuple<std::string, Location, Location>> Seen, SeenCallers;
  std::set<std::pair<std::string, Location>> SeenPlaces;
  /// Device variables whose shadows have been reported.
  DenseSet<const engine::Entity *> Shadows;
};

void Dispatcher::accept(Warning &Found) {
  const Finding &Result = Found.Result;
  const bool NewOrigin =
      Seen.emplace(Result.Rule, Result.Where, Found.Origin).second;
  const bool NewCaller =
      SeenCallers.emplace(Result.Rule, Result.Where, Found.Caller).second;
  if (!Result.Where.File.empty() && NewOrigin && NewCaller)
    Findings.push_back(std::move(Found.Result));
}

void Dispatcher::endRun() {
  // A later run knows less, so at a place already reported it has nothing to
  // add.
  const std::set Earlier = SeenPlaces;
  for (Warning &Found : Pending) {
    const bool Doubtful = any_of(Found.Culprit.Targets, [&](const Target &T) {
      return T.Base &&
             ((!T.Released && Known->isUsedOtherwise(*T.Base, T.When)) ||
              (T.Base->Memory == Space::Shadow &&
               !Shadows.insert(T.Base->Declared).second));
    });
    if (Doubtful || Earlier.contains({Found.Result.Rule, Found.Result.Where}))
      continue;
    SeenPlaces.emplace(Found.Result.Rule, Found.Result.Where);
    accept(Found);
  }
  Pending.clear();
}

void Dispatcher::checkDeclarations(const engine::Program &Whole) {
  for (const auto &[Name, Checker] : Rules)
    for (Warning &Found : Checker->check(Whole)) {
      Found.Result.Rule = Name;
      accept(Found);
    }
}

std::vector<Finding> Dispatcher::takeFindings() {
  stable_sort(Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Rule) < std::tie(B.Where, B.Rule);
  });
  return std::move(Findings);
}

} // namespace

CheckResult check(const ir::LinkedProgram &Program,
                  ArrayRef<const ir::Module *> Modules,
                  const CheckOptions &Options) {
  const engine::Program Whole(
      Program, Modules, Options.Models ? *Options.Models : builtinModels());
  Dispatcher Rules(Options);
  Rules.checkDeclarations(Whole);
  std::vector<std::string> Incomplete = engine::analyze(Whole, Rules);
  return {Rules.takeFindings(), std::move(Incomplete)};
}

} // namespace cuptr::rules
