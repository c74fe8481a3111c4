#include "rules/core/Misplaced.h"

#include "llvm/Support/FormatVariadic.h"

using namespace cuptr::engine;

namespace cuptr::rules {

Verdict checkPlacement(const Placement &Event, Side By) {
  const Target *T =
      Event.UsedBy == By ? Event.Given.Address.in(memoryClosedTo(By)) : nullptr;
  if (!T || !Event.At.Where.isInProject() || !Event.Use.isInProject())
    return {};
  const bool OnDevice = By == Side::Device;
  const char *const User = OnDevice ? "the device" : "the host";
  const char *const Kind = OnDevice ? "pageable host memory" : "device memory";
  Warning Found(
      placeOf(Event.At, Event.Given),
      Event.Holder.empty()
          ? llvm::formatv("only {0} uses this {1}: {2}", User, Kind,
                          describe(*T->Base))
                .str()
          : llvm::formatv(
                "only {0} uses what {1} points to, but it is given {2}: {3}",
                User, quoted(Event.Holder), Kind, describe(*T->Base))
                .str());
  Found.Plays = Role::Placement;
  Found.Holder = Event.Holder;
  return Found.trace(Event.Given.Address, *T, Event.At)
      .note({Event.Use}, llvm::formatv("{0} uses it here, for one", User))
      .advise(OnDevice ? "use memory from 'cudaMalloc' or 'cudaMallocManaged'"
                       : "use host memory, or memory from 'cudaMallocManaged'");
}

} // namespace cuptr::rules
