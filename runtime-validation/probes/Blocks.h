// The blocks that one allocation in the source makes while the program runs.
#pragma once

#include "runtime-validation/probes/Judge.h"
#include "runtime-validation/probes/ThisProcess.h"

namespace cuptr::validation {

class Blocks {
public:
  Blocks(const Property &What, ThisProcess &Process)
      : What(What), Process(Process) {}

  /// An allocation is about to fill the pointer at this address.
  void expect(CuptrWord Receiver) { Expected = Receiver; }
  /// It has returned. The block is poisoned, if the claim is about its bytes.
  std::optional<Observation> returned(int Status);
  /// False once there are enough from the device's heap.
  bool addFromKernel(CuptrWord Address, CuptrWord Size);
  bool isEmpty() const { return Made.empty() && !OfHeap.Count; }
  /// Counts the blocks that are still there.
  Observation atExit();

private:
  const Property &What;
  ThisProcess &Process;
  CuptrWord Expected = 0;
  std::vector<Memory> Made;
  CuptrBlocks OfHeap{};
};

} // namespace cuptr::validation
