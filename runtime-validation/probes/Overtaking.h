// Delays the earlier of two uses of some memory, and sees whether the later one
// waits for it. A delay changes nothing in a program that orders its work.
#pragma once

#include "runtime-validation/probes/Judge.h"

#include <deque>

namespace cuptr::validation {

class Overtaking {
public:
  Overtaking(const Property &What, Machine &On) : What(What), On(On) {}

  std::optional<Observation> begin(bool IsLater, CuptrWord Stream,
                                   CuptrStreamSource Source);
  std::optional<Observation> end(bool IsLater);
  /// An operand of either call, or the address that the host is about to use.
  std::optional<Observation> read(CuptrRole Role, CuptrWord Address);
  void declare(const CuptrObject &Object) { Variable = Object; }
  std::optional<Observation> expire();

private:
  struct Call {
    /// Nothing if its work is only recorded.
    std::optional<CuptrWord> Stream;
    CuptrWord Pointer = 0; ///< Zero if no probe fits it.
    void *Done = nullptr;  ///< An event that follows it.
  };

  /// The first earlier call that is not over, and may use these bytes.
  const Call *unfinished(CuptrWord Begin, CuptrWord Size);
  const Call *unfinishedAt(CuptrWord Address);

  const Property &What;
  Machine &On;
  Call Calls[2];
  std::deque<Call> Earlier;
  CuptrObject Variable{};
  unsigned Delays = 0;
};

} // namespace cuptr::validation
