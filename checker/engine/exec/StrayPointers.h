// A pointer is taken from a tensor and put in a structure of parameters, and
// the tensor dies before anything has used it. It was meant for the work that
// gets the structure next, however deep in a kernel the access lies.
#pragma once

#include "checker/engine/exec/Call.h"
#include "checker/engine/state/State.h"

#include "llvm/ADT/DenseSet.h"

namespace cuptr::engine {

class Run;

class StrayPointers {
public:
  explicit StrayPointers(Run &Ongoing) : Ongoing(Ongoing) {}

  void noteDeath(const Region &Block);
  /// A library, or code that is not followed, may use any block that exists.
  void noteUse();
  /// A launch, or a call that is not followed. Reports the stray pointers in
  /// its structures, if it is a launch or is given a stream.
  void handOver(State &S, const Entity &Callee, const Call &Details);

private:
  Run &Ongoing;
  unsigned UsedBelow = 0;
  llvm::DenseSet<const Region *> DiedUnused;
};

} // namespace cuptr::engine
