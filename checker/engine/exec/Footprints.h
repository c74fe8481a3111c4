// Keeps the bytes that device code and library calls touch. They are judged
// when the run ends, since only then is it known how far each loop goes.
#pragma once

#include "checker/engine/events/Events.h"
#include "checker/engine/state/State.h"

#include <deque>

namespace cuptr::engine {

class Run;

class Footprints {
public:
  explicit Footprints(Run &Ongoing) : Ongoing(Ongoing) {}

  /// The use of T, by the running threads in the running loops.
  Touch describe(const State &S, const Target &T, Touch Use) const;
  /// Keeps a touch for each region that Through may point into.
  void note(const State &S, const Operand &Through, const Touch &Use);
  void note(const State &S, const Access &Event);
  /// Watches a kernel's signed 32-bit result for overflow, and yields it.
  const Value *noteResult(const Value *Result, TypeRef Type);
  /// Emits a Reach for each touch that is kept.
  void emitReaches();

  size_t mark() const { return Log.size(); }
  void rollBack(size_t Mark) { Log.resize(Mark); }
  auto since(size_t Mark) const {
    return llvm::make_range(Log.begin() + static_cast<ptrdiff_t>(Mark),
                            Log.end());
  }

private:
  bool repeats(const Touch &Use) const;

  Run &Ongoing;
  std::deque<Touch> Log;
};

/// What an access does to its bytes.
Touch touchOf(const Access &Event, Algebra &Math);

} // namespace cuptr::engine
