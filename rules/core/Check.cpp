#include "rules/core/Check.h"

#include "checker/engine/schedule/Schedule.h"
#include "rules/core/Dispatcher.h"

using namespace llvm;

namespace cuptr::rules {

std::vector<StringRef> ruleNames() {
  std::vector<StringRef> Names{
#define RULE(Name, Class, Judges) Name,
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

CheckResult check(const ir::LinkedProgram &Program,
                  ArrayRef<const ir::Module *> Modules,
                  const CheckOptions &Options) {
  const engine::Program Whole(
      Program, Modules, Options.Models ? *Options.Models : builtinModels());
  const engine::Survey Known(Whole, Options.Records);
  std::vector<RegisteredRule> Rules;
#define RULE(Name, Class, Judges)                                              \
  Rules.push_back({Name, create##Class(), Aspect::Judges});
#include "rules/Rules.def"

  Harvest Results;
  for (const RegisteredRule &Next : Rules)
    for (Warning &Found : Next.Checker->check(Known)) {
      Found.Result.Rule = Next.Name;
      Results.Findings.add(
          {std::move(Found.Result), Found.Origin, Found.Caller});
    }
  engine::ScheduleResult Done = engine::analyze(
      Known,
      [&] {
        return std::make_unique<Dispatcher>(Known, Rules, Options, Results);
      },
      {Options.Threads, Options.DumpVerdicts, Options.DumpStateAt,
       Options.Records});
  CheckResult Result{.Findings = Results.Findings.takeFindings(),
                     .Incomplete = std::move(Done.Incomplete),
                     .KernelPointers = std::move(Results.Coverage),
                     .Log = std::move(Results.Log),
                     .Runs = Done.Runs,
                     .Recalled = Done.Recalled,
                     .Summarized = Known.SummaryOf.Read,
                     .RecalledSummaries = Known.SummaryOf.Recalled};
  append_range(Result.KernelPointers, KernelPointers::inAllLaunches(Whole));
  mergeKernelPointers(Result.KernelPointers);
  for (const auto &[Name, File] : Whole.Library.userNames())
    if (any_of(Whole.Entities, [&](const engine::Entity &E) {
          return engine::Models::fits(Name, E->Qualified);
        }))
      Result.MatchedModels.push_back(Name);
  return Result;
}

} // namespace cuptr::rules
