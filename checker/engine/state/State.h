// All that a path can change. A state is a value: copy it to branch, and drop
// it to take a pass over a loop back.
#pragma once

#include "checker/engine/state/Backlog.h"
#include "checker/engine/state/Contents.h"
#include "checker/engine/state/RegionMap.h"
#include "checker/engine/state/Status.h"

namespace cuptr::engine {

/// The part of a state that outlives a call.
struct Store {
  RegionMap<ContentsPtr> Bytes;
  RegionMap<const Status *> Statuses;
  Runtime Process;
  Backlog Queued;
};

struct State {
  Guard Path = Always;
  Store World;
  /// The running function's locals: a value, or for one in memory its address.
  /// Null while the local is not alive.
  llvm::SmallVector<const Value *, 8> Slots;

  const Status &statusOf(const Region &R) const {
    static const Status Untouched;
    const Status *Found = World.Statuses.find(R.Id);
    return Found ? *Found : Untouched;
  }
};

/// A length that runs to the end of the region.
constexpr int64_t ToEnd = Range::Max;

} // namespace cuptr::engine
