// What code that is not followed may have waited for, written or released.
#include "checker/engine/exec/Run.h"

using namespace llvm;

namespace cuptr::engine {

void Havoc::byAnyCall(State &S) {
  if (Ongoing.side() == Side::Host)
    S.World.Queued.finish();
  Ongoing.Unwritten.noteUnseenWrites(S);
  Ongoing.Unwritten.noteUnseenReads();
  Ongoing.Blocks.noteUnseenReleases(S);
}

void Havoc::byUnorderedCall(State &S, const Call &Details) {
  if (Ongoing.side() == Side::Host)
    S.World.Queued.finish();
  Ongoing.Unwritten.noteUnseenWrites(S);
  for (const Actual &Given : Details.Arguments) {
    Ongoing.Blocks.entrust(S, Given);
    bool MayRead = Given.Type.isObject();
    Given.Held->forEachRegion(
        [&](const Region &R) { MayRead |= R.Memory == Space::Device; });
    if (MayRead)
      Ongoing.Unwritten.noteUnseenReads();
  }
}

void Havoc::bySummary(State &S, const Summary &Does) {
  if (Does.TouchesCuda || Does.UnreadCode || Ongoing.side() == Side::Device)
    return byAnyCall(S);
  // It may wait for a thread that has waited for the device.
  S.World.Queued.finish();
}

void Havoc::byLibraryCall(State &S, const Entity &Callee, const Call &Details) {
  if (Ongoing.side() == Side::Device)
    return;
  if (Callee.UsesCuda || Callee.isThirdParty())
    return byUnorderedCall(S, Details);
  if (S.World.Queued.isEmpty())
    return;
  // A C function without a model may belong to any library at all.
  const bool IsForeign = !Callee.Api && Callee->ExternC &&
                         any_of(Details.Arguments, [](const Actual &Given) {
                           return Given.Type.is(ir::TypeKind::Pointer);
                         });
  if (IsForeign || waitsForThreads(Callee) ||
      Callee.name().contains("thread") || Callee.name().starts_with("MPI_"))
    S.World.Queued.finish();
}

} // namespace cuptr::engine
