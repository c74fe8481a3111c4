#include "rules/core/Verdict.h"

using namespace cuptr::engine;

namespace cuptr::rules {

Verdict Verdict::safe() {
  Verdict Made;
  Made.Result.emplace<Safe>();
  return Made;
}

Verdict Verdict::undecided(const Loss &Why) {
  Verdict Made;
  Made.Result = Why;
  return Made;
}

Verdict &Verdict::operator&=(Verdict &&Other) {
  if (outcome() < Other.outcome())
    Result = std::move(Other.Result);
  return *this;
}

Verdict excludes(const Pointer &Address, SpaceSet Bad) {
  const SpaceSet Kinds = Address.kinds();
  if (Kinds.has(Space::Unknown))
    return Verdict::undecided(Address.loss());
  return Verdict::safeIf(!Kinds.overlaps(Bad), Kinds.isWithin(Bad)
                                                   ? Cause::UncertainPath
                                                   : Cause::SeveralKinds);
}

Verdict eachAllocation(const Pointer &Address, Pointer::Test IsSafe) {
  for (const Target &T : Address.Targets) {
    if (T.Kinds.isWithin({Space::Null, Space::Unset}))
      continue;
    if (!T.Base || T.Base->Kind == Region::Symbolic || T.Base->StandIn) {
      const Loss *Why = T.Why || !T.Base ? T.Why : T.Base->Address->Why;
      return Verdict::undecided(Why ? *Why : Loss());
    }
    if (!IsSafe(T))
      return Verdict::undecided(T.MayBeReleased ? Cause::UncertainPath
                                                : Cause::UnknownValue);
  }
  return Verdict::safe();
}

} // namespace cuptr::rules
