// The kinds of memory.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace cuptr::engine {

enum class Space : uint8_t {
  Unknown,
  Pageable,
  Pinned,
  Managed,
  Device,
  Shared,
  Local,
  Constant,
  Shadow, ///< The host's stand-in for a `__device__` or `__constant__`
          ///< variable.
  Code,
  VTable,
  Null, ///< Each null pointer has a region, so that it has an origin.
  Unset ///< So has each pointer that was never given a value.
};

/// "pageable", "device"
const char *nameOf(Space Kind);

/// The kinds of memory that a pointer may point into.
class SpaceSet {
public:
  constexpr SpaceSet() = default;
  constexpr SpaceSet(std::initializer_list<Space> Kinds) {
    for (const Space Kind : Kinds)
      Bits |= 1U << static_cast<unsigned>(Kind);
  }

  SpaceSet &operator|=(SpaceSet Other) {
    Bits |= Other.Bits;
    return *this;
  }
  auto operator<=>(const SpaceSet &) const = default;
  bool isEmpty() const { return Bits == 0; }
  bool overlaps(SpaceSet Other) const { return Bits & Other.Bits; }
  bool has(Space Kind) const { return overlaps({Kind}); }
  bool isWithin(SpaceSet Other) const { return !(Bits & ~Other.Bits); }
  unsigned bits() const { return Bits; }

  /// The kind, if there is exactly one.
  Space only() const;
  /// Whether it is settled if a kernel can use the memory.
  bool isKnown() const {
    return !isEmpty() && !has(Space::Unknown) &&
           (!has(Space::Pageable) ||
            isWithin({Space::Pageable, Space::Null, Space::Unset}));
  }

private:
  uint16_t Bits = 0;
};

/// What a kernel reaches through the global address space.
constexpr SpaceSet GlobalMemory{Space::Pageable, Space::Pinned, Space::Managed,
                                Space::Device, Space::Constant};

} // namespace cuptr::engine
