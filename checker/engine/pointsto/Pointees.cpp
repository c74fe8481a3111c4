#include "checker/engine/pointsto/Pointees.h"

namespace cuptr::engine {

Space Pointees::memory() const {
  if (OwnOrSupplied)
    return Space::Device;
  const Space Kind = MayBeUnset ? Space::Unknown : Kinds.only();
  if (Kind == Space::Pageable || Kind == Space::Device)
    return Kind;
  // The runtime and the driver each have their own release for these.
  return Allocator && (Kind == Space::Pinned || Kind == Space::Managed)
             ? Kind
             : Space::Unknown;
}

void Pointees::join(const Pointees &Other) {
  if (Kinds.isWithin({Space::Null}) && !Other.Kinds.isEmpty()) {
    *this = Other;
    return;
  }
  if (Other.Kinds.isWithin({Space::Null}))
    return;
  auto IsOwnDeviceMemory = [](const Pointees &P) {
    return P.OwnOrSupplied || P.Kinds.only() == Space::Device;
  };
  OwnOrSupplied = (OwnOrSupplied || Other.OwnOrSupplied) &&
                  IsOwnDeviceMemory(*this) && IsOwnDeviceMemory(Other);
  Kinds |= Other.Kinds;
  Why = Why ? Why : Other.Why;
  loosen(Other);
}

void Pointees::loosen(const Pointees &Other) {
  if (!Allocator || !Other.Allocator ||
      Allocator->ReleasedBy != Other.Allocator->ReleasedBy)
    Allocator = nullptr;
  Align = std::min(Align, Other.Align);
  Interior |= Other.Interior;
  MayBeUnset |= Other.MayBeUnset;
}

} // namespace cuptr::engine
