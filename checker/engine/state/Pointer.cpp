#include "checker/engine/state/Pointer.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

const Target *Pointer::all(Test Holds) const {
  const Target *Found = nullptr;
  for (const Target &T : Targets) {
    if (T.isAbsent())
      continue;
    if (!T.Base || !Holds(T))
      return nullptr;
    Found = Found ? Found : &T;
  }
  return Found;
}

const Target *Pointer::bad(Test IsBad) const {
  return all([&](const Target &T) {
    return !T.Now->Registered.Inspected && IsBad(T);
  });
}

const Target *Pointer::absent() const {
  return !Targets.empty() &&
                 all_of(Targets, [](const Target &T) { return T.isAbsent(); })
             ? &Targets[0]
             : nullptr;
}

const Target *Pointer::single() const {
  const Target *Found = nullptr;
  for (const Target &T : Targets) {
    if (T.isAbsent())
      continue;
    if (Found || !T.Base)
      return nullptr;
    Found = &T;
  }
  return Found;
}

SpaceSet Pointer::kinds() const {
  SpaceSet All;
  for (const Target &T : Targets)
    All |= T.Kinds;
  return All;
}

Loss Pointer::loss() const {
  for (const Target &T : Targets)
    if (!T.Kinds.isKnown())
      return T.Why ? *T.Why : Loss();
  const auto *Host = find_if(
      Targets, [](const Target &T) { return T.Kinds.has(Space::Pageable); });
  return {Cause::SeveralKinds,
          Host == Targets.end() ? SourceRef() : Host->Base->Origin.Where};
}

} // namespace cuptr::engine
