// Finds blocks of CUDA memory whose last pointer is gone. It marks what can be
// reached, as a collector would, where a function or an iteration ends.
#pragma once

#include "checker/engine/exec/Call.h"

namespace cuptr::engine {

class Run;

class Leaks {
public:
  explicit Leaks(Run &Ongoing) : Ongoing(Ongoing) {}

  /// A call, or the iterations of a loop so far. Ids are those of regions.
  struct Scope {
    const Activation *Frame = nullptr;
    unsigned Since = 0;
    /// For a loop, where the latest iteration started.
    std::optional<unsigned> IterationSince;
  };

  void noteAllocation(State &S, const Region &Block);
  /// The blocks from this id on, whichever path has made them.
  llvm::ArrayRef<const Region *> since(unsigned Id) const;
  /// Code that is not followed may keep or release any block that exists.
  void noteUnseenReleases(State &S);
  /// A library may keep or release what Given leads to.
  void entrust(State &S, const Actual &Given);
  /// The same for one block.
  void entrust(State &S, const Region &Block);
  /// Emits the blocks that came to be in the scope, and that neither the slots
  /// of S nor older memory leads to.
  void collect(State &S, const Scope &Ended);

private:
  bool isOwed(const State &S, const Region &Block) const;
  bool repeats(const State &S, const Region &Block, const Scope &Ended) const;
  bool isMadeByManyThreads(const Region &Block) const;

  Run &Ongoing;
  std::vector<const Region *> Blocks; ///< In the order of their ids.
};

} // namespace cuptr::engine
