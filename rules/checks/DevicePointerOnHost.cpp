// Device memory that host code dereferences.
#include "rules/core/Misplaced.h"
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

class DevicePointerOnHost : public Rule {
  Verdict check(const Access &Event, const Context &) const override {
    if (Event.By != Side::Host)
      return {};
    const Target *T = Event.Through.Address.bad([](const Target &Next) {
      return Next.Memory == Space::Device || Next.Memory == Space::Constant;
    });
    if (!T)
      return excludes(Event.Through.Address, {Space::Device, Space::Constant});
    const char *Remedy = "copy the data with 'cudaMemcpy', or allocate it with "
                         "'cudaMallocManaged'";
    if (Event.ByPointerMode)
      Remedy = "the handle is in host pointer mode; set it to device mode, or "
               "pass a host pointer";
    else if (Event.Api.starts_with("thrust::"))
      Remedy = "pass 'thrust::device' as the execution policy, or wrap the "
               "pointer in 'thrust::device_ptr'";
    else if (Event.ReceivesAllocation)
      Remedy =
          "allocate into a host variable, and copy that pointer to the device";
    return Warning(placeOf(Event.At, Event.Through),
                   formatv("{0} {1} device memory{2}: {3}", actorOf(Event),
                           Event.Writes ? "writes" : "reads",
                           Event.Api.empty() ? "" : " on the host",
                           describe(*T->Base)))
        .trace(Event.Through.Address, *T, Event.At)
        .advise(Remedy);
  }

  Verdict check(const Placement &Event, const Context &) const override {
    return checkPlacement(Event, Side::Host);
  }
};

} // namespace

std::unique_ptr<Rule> createDevicePointerOnHost() {
  return std::make_unique<DevicePointerOnHost>();
}

} // namespace cuptr::rules
