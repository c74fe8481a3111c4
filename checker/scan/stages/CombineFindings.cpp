#include "checker/scan/stages/CombineFindings.h"

#include "checker/finding/Repeats.h"

#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;
using cuptr::report::ReportedFinding;

namespace cuptr::scan {
namespace {

using Findings = std::vector<ReportedFinding>;

struct Candidate {
  const ReportedFinding *Found;
  size_t Program;
  /// Its program has an earlier finding of the same mistake.
  bool IsRepeat;
};

} // namespace

static auto placeAndRule(const Finding &F) {
  return std::tie(F.Where.File, F.Where.Line, F.Where.Column, F.Rule);
}

/// Gives each finding a number of its own from Next on, in the same order.
static void renumber(Findings &Own, unsigned &Next) {
  auto InOrder = to_vector(make_pointer_range(Own));
  llvm::stable_sort(InOrder,
                    [](auto *A, auto *B) { return A->Sequence < B->Sequence; });
  for (Finding *F : InOrder)
    F->Sequence = Next++;
}

static std::vector<Candidate> candidates(MutableArrayRef<Findings> ByProgram) {
  std::vector<Candidate> Result;
  unsigned Next = 0;
  for (auto [Program, Own] : enumerate(ByProgram)) {
    renumber(Own, Next);
    Findings Earliest = Own;
    dropRepeats(Earliest);
    DenseSet<unsigned> Leads;
    for (const Finding &F : Earliest)
      Leads.insert(F.Sequence);
    for (const ReportedFinding &F : Own)
      Result.push_back({&F, Program, !Leads.contains(F.Sequence)});
  }
  return Result;
}

Findings combineFindings(std::vector<Findings> ByProgram) {
  std::vector<Candidate> All = candidates(ByProgram);
  // One program's repeat must not displace another's only warning.
  std::ranges::stable_partition(All, [](auto &C) { return !C.IsRepeat; });

  struct Place {
    size_t Program;
    /// Indices into Result.
    std::map<StringRef, size_t> ByMessage;
  };
  std::map<decltype(placeAndRule({})), Place> Places;
  Findings Result;
  for (auto [F, Program, IsRepeat] : All) {
    Place &Here =
        Places.try_emplace(placeAndRule(*F), Place{Program}).first->second;
    auto Twin = Here.ByMessage.find(F->Message);
    if (Twin == Here.ByMessage.end() && Here.Program == Program) {
      Here.ByMessage[F->Message] = Result.size();
      Result.push_back(*F);
    } else if (!IsRepeat) {
      // The finding that stays now stands for this one's mistake too.
      if (Twin == Here.ByMessage.end())
        Twin = Here.ByMessage.begin();
      append_range(Result[Twin->second].Mistakes, F->Mistakes);
    }
  }
  llvm::stable_sort(Result, [](const Finding &A, const Finding &B) {
    return placeAndRule(A) < placeAndRule(B);
  });
  return Result;
}

} // namespace cuptr::scan
