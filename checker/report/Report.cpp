#include "checker/report/Report.h"

#include "checker/finding/Repeats.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

namespace cuptr::report {

void FileOutcome::addProblem(FileStatus AtBest, const Problem &P) {
  if (none_of(Problems, [&](const Problem &Q) { return Q.Cause == P.Cause; }))
    Problems.insert(AtBest > Status ? Problems.begin() : Problems.end(), P);
  Status = std::max(Status, AtBest);
}

std::string FileOutcome::reason() const {
  constexpr size_t MaxCauses = 3;
  SmallVector<std::string> Causes;
  for (const Problem &P : ArrayRef(Problems).take_front(MaxCauses))
    Causes.push_back(P.Cause);
  if (Problems.size() > MaxCauses)
    Causes.push_back("and " + utostr(Problems.size() - MaxCauses) + " more");
  return join(Causes, "; ");
}

unsigned Report::hide(function_ref<bool(const ReportedFinding &)> IsHidden) {
  std::vector<ReportedFinding> Shown, Hidden;
  for (ReportedFinding &F : Findings)
    (IsHidden(F) ? Hidden : Shown).push_back(std::move(F));
  Findings = std::move(Shown);
  llvm::erase_if(Hidden, [&](const Finding &F) {
    return any_of(F.Mistakes,
                  [&](uint64_t M) { return HiddenMistakes.contains(M); });
  });
  dropRepeats(Hidden);
  for (const Finding &F : Hidden)
    HiddenMistakes.insert(F.Mistakes.begin(), F.Mistakes.end());
  return Hidden.size();
}

size_t Report::count(FileStatus Status) const {
  return count_if(Files,
                  [&](const FileOutcome &F) { return F.Status == Status; });
}

bool Report::hasUnacceptedPartial() const {
  return any_of(Files, std::mem_fn(&FileOutcome::isUnacceptedPartial));
}

std::string Report::hiddenCounts() const {
  SmallVector<std::string> Counts;
  for (auto [Count, Why] :
       {std::pair(Suppressed, " more suppressed"),
        std::pair(InBaseline, " more in the baseline"),
        std::pair(OutsideDiff, " more outside the diff"),
        std::pair(BehindHeaderFilter, " more hidden by the header filter"),
        std::pair(InExcludedFiles, " more in excluded files")})
    if (Count)
      Counts.push_back(utostr(Count) + Why);
  return join(Counts, ", ");
}

const char *statusName(FileStatus Status) {
  switch (Status) {
  case FileStatus::Full:
    return "full";
  case FileStatus::Partial:
    return "partial";
  case FileStatus::Failed:
    return "failed";
  }
  llvm_unreachable("unknown status");
}

} // namespace cuptr::report
