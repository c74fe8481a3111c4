// One mistake gives one warning, however often its pointer is then used.
#pragma once

#include "checker/finding/Finding.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cuptr {

/// Keeps the earliest finding of each mistake. It comes after every filter, so
/// that a finding which is hidden hides no other.
template <typename AnyFinding>
void dropRepeats(std::vector<AnyFinding> &Findings) {
  std::vector<const Finding *> InOrder;
  for (const Finding &F : Findings)
    InOrder.push_back(&F);
  llvm::stable_sort(InOrder, [](const Finding *A, const Finding *B) {
    return A->Sequence < B->Sequence;
  });
  std::set<uint64_t> Shown;
  llvm::DenseSet<const Finding *> Repeats;
  for (const Finding *F : InOrder)
    if (llvm::any_of(F->Mistakes,
                     [&](uint64_t Mistake) { return Shown.contains(Mistake); }))
      Repeats.insert(F);
    else
      Shown.insert(F->Mistakes.begin(), F->Mistakes.end());
  std::vector<AnyFinding> Kept;
  for (AnyFinding &F : Findings)
    if (!Repeats.contains(&F))
      Kept.push_back(std::move(F));
  Findings = std::move(Kept);
}

} // namespace cuptr
