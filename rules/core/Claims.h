// Restates a warning as a claim that `cuptr confirm` can test.
#pragma once

#include "rules/core/Check.h"
#include "rules/core/Warning.h"

namespace cuptr::rules {

Claim claimOf(const engine::Access &, const Warning &, const CheckOptions &);
Claim claimOf(const engine::Transfer &, const Warning &, const CheckOptions &);
Claim claimOf(const engine::Release &, const Warning &, const CheckOptions &);
Claim claimOf(const engine::SymbolUse &, const Warning &, const CheckOptions &);
Claim claimOf(const engine::PackedLaunch &, const Warning &,
              const CheckOptions &);
Claim claimOf(const engine::IndirectCall &, const Warning &,
              const CheckOptions &);
// TouchClaims.cpp
Claim claimOf(const engine::Reach &, const Warning &, const CheckOptions &);
Claim claimOf(const engine::FirstRead &, const Warning &, const CheckOptions &);
Claim claimOf(const engine::Race &, const Warning &, const CheckOptions &);
Claim claimOf(const engine::Leak &, const Warning &, const CheckOptions &);
Claim claimOf(const engine::Demand &, const Warning &, const CheckOptions &);

/// No probe watches the other events.
template <typename Event>
Claim claimOf(const Event &, const Warning &, const CheckOptions &) {
  return {};
}

/// Names the entry of an argument array that a warning is about.
inline Claim badEntry(size_t Index) {
  return {
      {.Says = Property::BadEntry, .Parameter = static_cast<int64_t>(Index)}};
}

/// Two declarations of Name do not agree, which Shows.
Claim disagreement(Property::Fact Shows, llvm::StringRef Name,
                   engine::SourceRef Here, engine::SourceRef There);

} // namespace cuptr::rules
