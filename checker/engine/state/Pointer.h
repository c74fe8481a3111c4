// A value seen as a pointer, in one state.
#pragma once

#include "checker/engine/state/Status.h"

namespace cuptr::engine {

struct Step;

/// One thing that a pointer may be on the current path.
struct Target {
  const Region *Base = nullptr; ///< Null for an address of unknown descent.
  const Poly *Address = nullptr;
  const Poly *Offset = nullptr;
  const Step *History = nullptr;
  Guard When = Always;         ///< Includes the path.
  const Status *Now = nullptr; ///< Set if Base is.
  /// The one kind of memory, if a warning may rest on it.
  Space Memory = Space::Unknown;
  /// The kinds that it may be, which can be known where Memory is not.
  SpaceSet Kinds{Space::Unknown};
  /// Why Memory is unknown, if there is more to say than that.
  const Loss *Why = nullptr;
  bool Released = false; ///< Certainly.
  bool MayBeReleased = false;

  bool isAbsent() const {
    return Memory == Space::Null || Memory == Space::Unset;
  }
  /// Whether Offset is not counted from the allocation's start.
  bool isInterior() const { return Base->Interior || Now->Lost.OffsetsUnknown; }
  /// Of the region, in bytes, if known.
  const Poly *size() const {
    return Now->Lost.SizeUnknown ? nullptr : Base->Size;
  }
  llvm::StringRef text() const {
    return Now->Noted.Text.empty() ? Base->Text : Now->Noted.Text;
  }
};

struct Pointer {
  using Test = llvm::function_ref<bool(const Target &)>;

  llvm::SmallVector<Target, 1> Targets;

  /// A target that passes, provided that all do, null and unset aside.
  const Target *all(Test Holds) const;
  /// The same, but never for memory whose kind the program has asked for: it
  /// may rule out this path by the answer.
  const Target *bad(Test IsBad) const;
  const Target *in(Space Memory) const {
    return bad([&](const Target &T) { return T.Memory == Memory; });
  }
  /// A null or unset target, provided that there is no other kind.
  const Target *absent() const;
  /// The one region pointed into, null and unset aside.
  const Target *single() const;

  SpaceSet kinds() const;
  /// Why the kind of memory is not settled.
  Loss loss() const;
};

} // namespace cuptr::engine
