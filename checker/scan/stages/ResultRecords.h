// Which members of a program and of its results go on the wire.
#pragma once

#include "rules/core/Check.h"
#include "rules/core/FindingRecords.h"

namespace cuptr::wire {

void fields(auto &IO, Is<rules::CheckResult> auto &C) {
  IO(C.Findings, C.Incomplete, C.KernelPointers, C.MatchedModels, C.Log, C.Runs,
     C.Recalled, C.Summarized, C.RecalledSummaries);
}
void fields(auto &IO, Is<ir::SymbolRef> auto &S) { IO(S.Unit, S.Symbol); }
void fields(auto &IO, Is<ir::Binding> auto &B) { IO(B.From, B.To); }

} // namespace cuptr::wire
