#include "checker/engine/base/Space.h"

#include <bit>

namespace cuptr::engine {

const char *nameOf(Space Kind) {
  static constexpr const char *Names[] = {
      "unknown",  "pageable", "pinned", "managed", "device", "shared", "local",
      "constant", "shadow",   "code",   "vtable",  "null",   "unset"};
  return Names[static_cast<unsigned>(Kind)];
}

Space SpaceSet::only() const {
  return std::has_single_bit(Bits) ? static_cast<Space>(std::countr_zero(Bits))
                                   : Space::Unknown;
}

} // namespace cuptr::engine
