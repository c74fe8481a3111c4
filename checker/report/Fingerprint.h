// Names for findings that last while the code around them changes.
#pragma once

#include "checker/report/Report.h"
#include "checker/report/Sources.h"

#include "llvm/ADT/ArrayRef.h"

namespace cuptr::report {

/// The indices of Findings: first the earliest finding of each mistake, and
/// then the repeats, which so cannot disturb what is numbered or matched in
/// order.
std::vector<size_t> repeatsLast(llvm::ArrayRef<ReportedFinding> Findings);

/// Fingerprints each finding by its rule, its file relative to Root, its
/// function and its statement's text. Findings that agree in all of these are
/// numbered in the order of repeatsLast(), so they must be sorted by place.
/// Also sets each StatementHash.
void assignFingerprints(llvm::MutableArrayRef<ReportedFinding> Findings,
                        Sources &Files, llvm::StringRef Root);

} // namespace cuptr::report
