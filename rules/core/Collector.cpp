#include "rules/core/Collector.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::rules {

void Collector::add(Candidate Found) {
  Finding &New = Found.Result;
  if (New.Where.File.empty())
    return;
  if (Found.Plays == Role::Placement)
    return Yielding.push_back(std::move(Found));
  if (Found.Plays == Role::Use)
    noteUse(Found);
  const size_t Next = Findings.size();
  const size_t AtPlace =
      ByPlace.try_emplace({New.Rule, New.Where}, Next).first->second;
  // A later run knows less, so at a place already reported it has nothing to
  // add.
  size_t Same = AtPlace < FromEarlierRuns ? AtPlace : Next;
  const auto Keys = {std::pair(&ByOrigin, &Found.Origin),
                     std::pair(&ByCaller, &Found.Caller)};
  for (const auto &[Known, Key] : Keys)
    if (const auto Earlier = Known->find({New.Rule, New.Where, *Key});
        Earlier != Known->end())
      Same = std::min(Same, Earlier->second);
  for (const auto &[Known, Key] : Keys)
    Known->try_emplace({New.Rule, New.Where, *Key}, Same);
  if (Same == Next) {
    New.Sequence = Next;
    Findings.push_back(std::move(New));
    return;
  }
  for (const uint64_t Mistake : New.Mistakes)
    if (!is_contained(Findings[Same].Mistakes, Mistake))
      Findings[Same].Mistakes.push_back(Mistake);
}

void Collector::addRun(std::vector<Candidate> Found) {
  FromEarlierRuns = Findings.size();
  for (Candidate &Next : Found)
    add(std::move(Next));
}

void Collector::noteUse(const Candidate &Use) {
  if (!Use.Holder.empty())
    Holders.insert(Use.Holder);
  Mistakes.insert(Use.Result.Mistakes.begin(), Use.Result.Mistakes.end());
  TracedLines.emplace(Use.Result.Where.File, Use.Result.Where.Line);
  for (const Note &Step : Use.Result.Notes)
    TracedLines.emplace(Step.Where.File, Step.Where.Line);
}

bool Collector::isExplainedByUse(const Candidate &Placed) const {
  const Finding &Found = Placed.Result;
  return Holders.contains(Placed.Holder) ||
         TracedLines.contains({Found.Where.File, Found.Where.Line}) ||
         any_of(Found.Mistakes,
                [&](uint64_t Mistake) { return Mistakes.contains(Mistake); });
}

std::vector<Finding> Collector::takeFindings() {
  for (Candidate &Next : std::exchange(Yielding, {}))
    if (!isExplainedByUse(Next))
      addRun({{std::move(Next.Result), Next.Origin, Next.Caller}});
  stable_sort(Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Rule) < std::tie(B.Where, B.Rule);
  });
  return std::move(Findings);
}

} // namespace cuptr::rules
