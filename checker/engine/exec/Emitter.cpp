#include "checker/engine/exec/Run.h"

using namespace llvm;

namespace cuptr::engine {

Emitter::Identity Emitter::doubtfulIdentity(const Target &T) {
  if (!T.Base)
    return {};
  // Each load of a member may give a region of its own.
  if (const Step *Load = T.Base->Inferred ? inferenceOf(T) : nullptr)
    return {Load->Name.empty() ? static_cast<const void *>(T.Base)
                               : Load->Name.data(),
            Load->At.Stack};
  const Loss *Lost = T.Now->Lost.Why;
  return T.Base->Allocator && Lost && Lost->Why == Cause::UnmodelledLibrary
             ? Identity(T.Base, nullptr)
             : Identity();
}

bool Emitter::isUsedOtherwise(const Target &T) const {
  const auto Uses = DoubtfulUses.find(doubtfulIdentity(T));
  return Uses != DoubtfulUses.end() && any_of(Uses->second, [&](Guard When) {
           return !mayCoincide(When, T.When);
         });
}

void Emitter::noteUse(State &S, const Pointer &Used, bool Writes) {
  for (const Target &T : Used.Targets) {
    if (const Identity Which = doubtfulIdentity(T); Which.first)
      DoubtfulUses[Which].insert(T.When);
    // The write was meant for the device's variable, which must not seem unset.
    if (Writes && T.Memory == Space::Shadow)
      Ongoing.Mem.escape(
          S, *Ongoing.Variables.regionOf(*T.Base->Declared, Side::Device),
          nullptr);
  }
}

void Emitter::access(State &S, const Access &Event) {
  const Pointer &Address = Event.Through.Address;
  noteUse(S, Address, Event.Writes);
  // Where the thread index picks the pointer, some thread takes each one.
  if (Ongoing.Kernels.running() && Address.Targets.size() > 1)
    for (const Target &T : Address.Targets)
      if ((T.Memory == Space::Pageable || T.Memory == Space::Shadow) &&
          isTakenBySomeThread(T.When)) {
        Access Certain = Event;
        Certain.Through.Address.Targets.assign(1, T);
        return emit(S, Certain);
      }
  if (Event.By == Side::Device || Ongoing.Options.EveryAccess ||
      any_of(Address.Targets, [](const Target &T) {
        return T.Released || T.Memory > Space::Managed;
      }))
    emit(S, Event);
}

} // namespace cuptr::engine
