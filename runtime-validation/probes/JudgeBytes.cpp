// Judges claims about the bytes at an address: that they lie outside their
// memory, or that they were never written.
#include "runtime-validation/probes/Judge.h"

using std::to_string;

namespace cuptr::validation {

void Judge::watchBytes(CuptrWatch &Watch) const {
  if (What.Says != Property::OutOfBounds && What.Says != Property::Unwritten)
    return;
  Watch.Spaces = CuptrGlobal | CuptrShared | CuptrLocal | CuptrConstant;
  Watch.Width = static_cast<unsigned>(What.Number);
  Watch.Test = What.Says == Property::Unwritten   ? CuptrWatch::CuptrIsPoisoned
               : What.Bound == Property::Variable ? CuptrWatch::CuptrInVariable
               : What.Bound == Property::DynamicShared
                   ? CuptrWatch::CuptrInDynamicShared
                   : CuptrWatch::CuptrAsk;
  if (Watch.Test == CuptrWatch::CuptrAsk)
    Watch.Spaces = CuptrGlobal;
}

Observation Judge::judgeOffset(const CuptrMailbox &Asked,
                               const std::string &Who) const {
  return {Observation::Holds,
          Who + "the access was to " + to_string(What.Number) +
              " bytes at offset " +
              to_string(static_cast<long long>(Asked.Address)) + " of " +
              (What.Bound == Property::Variable ? "'" + What.Subject + "'"
                                                : "dynamic shared memory") +
              ", which has " + to_string(Asked.Size)};
}

Observation Judge::judgeBounds(const Use &U, const Operands &Values) {
  if (!U.In.isCudas())
    return {U.In.Kind == MemoryKind::Pageable && On.deviceUsesPageableMemory()
                ? Observation::Unsure
                : Observation::Holds,
            U.Words + ", in none of CUDA's allocations"};
  // A library counts its pitch in elements.
  Operands InBytes = Values;
  if (InBytes[CuptrPitch])
    *InBytes[CuptrPitch] *= What.Number;
  Observation Seen = judgeOverflow(U, InBytes);
  if (U.Grid == Host)
    return Seen;
  Seen.Words = U.Words + ", for " + to_string(What.Number) +
               " bytes at offset " + to_string(U.Address - U.In.Begin) +
               " of an allocation of " + to_string(U.In.Size);
  if (FirstGrid != U.Grid)
    FirstGrid = U.Grid, FirstAllocation = U.In.Begin;
  if (Seen.Is == Observation::Fails && FirstAllocation != U.In.Begin)
    return {Observation::Unsure,
            Seen.Words +
                ", which is not the one that other threads used there"};
  return Seen;
}

Observation Judge::judgePoison(const Use &U) {
  constexpr unsigned Poisoned = CuptrPoison * 0x01010101U;
  const CuptrWord Word = U.Address & ~CuptrWord{3};
  // Device code asks only once it has found the poison.
  const std::optional<CuptrWord> Found = U.Grid != Host ? Poisoned
                                         : U.In.Kind == MemoryKind::Device
                                             ? On.peekOnDevice(Word)
                                             : On.peek(Word, sizeof Poisoned);
  if (!Found)
    return {Observation::Unsure, U.Words + ", which could not be read"};
  if (static_cast<unsigned>(*Found) != Poisoned)
    return {Observation::Fails, U.Words + ", whose bytes had been written"};
  return {Observation::Holds,
          U.Words + ", whose bytes were still as the probe had filled them"};
}

} // namespace cuptr::validation
