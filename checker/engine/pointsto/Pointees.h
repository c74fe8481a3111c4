// What the points-to analysis knows of one pointer.
#pragma once

#include "checker/engine/base/Loss.h"
#include "checker/engine/models/Models.h"
#include "checker/engine/pointsto/Destiny.h"

namespace cuptr::engine {

struct Member;

/// The allocation sites that a pointer may point into, on any path and at any
/// time, reduced to what they have in common. The pointer may also be null.
struct Pointees {
  /// Holds Unknown if some writer was not read, and Null only if nothing but
  /// null is stored.
  SpaceSet Kinds;
  /// Set if the kinds are not known.
  const Loss *Why = nullptr;

  // One of the sites, for messages.
  llvm::StringRef Name;
  SourceRef Where;
  bool IsVariable = false;

  /// Null unless all sites are released alike.
  const Allocation *Allocator = nullptr;
  uint32_t Align = 1;
  /// It may point into an allocation, and not at its start.
  bool Interior = false;
  /// A value whose origin was not found may reach it, so no warning rests on
  /// it.
  bool MayBeUnset = false;
  /// It is the library's own device memory or what its users supply instead.
  /// That is not known, but a use that is wrong for the former is a bug.
  bool OwnOrSupplied = false;
  /// Set if all this holds only for one value of that member.
  const Member *Tag = nullptr;

  /// The one kind of memory, if the rules may rely on it.
  Space memory() const;
  void join(const Pointees &Other);
  /// Joins all but the kinds.
  void loosen(const Pointees &Other);
};

} // namespace cuptr::engine
