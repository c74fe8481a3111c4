// A region is one allocation or variable.
#pragma once

#include "checker/engine/numeric/Guards.h"
#include "checker/engine/program/Source.h"

namespace cuptr::engine {

struct Allocation;
struct Entity;
struct KernelSignature;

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

/// One activation on the call stack.
struct Activation {
  const Activation *Caller = nullptr;
  const Entity *Function = nullptr;
  SourceRef Call;
  Side Runs = Side::Host;
  bool IsLaunch = false;
};

/// A place in the program together with the calls that led there.
struct Site {
  SourceRef Where;
  const Activation *Stack = nullptr;

  Side side() const { return Stack ? Stack->Runs : Side::Host; }
};

struct Region {
  enum Form : uint8_t {
    Symbolic, ///< Whatever an unknown pointer points to.
    Variable,
    Temporary,
    Global,
    Literal,
    Allocated,
    Handle ///< A library's opaque object.
  };

  unsigned Id = 0;
  Form Kind = Symbolic;
  Space Memory = Space::Unknown;
  Side Owner = Side::Host;
  /// It stands for any of several allocations, so nothing of its own is known.
  bool StandIn = false;
  /// Its address may lie inside the allocation rather than at its start.
  bool Interior = false;
  /// Its allocator was inferred from every store to a field or global.
  bool Inferred = false;
  /// A pointer to it was lost sight of, so its contents may change unseen.
  bool Untracked = false;
  bool Reported = false;
  /// Its contents at first: unset, zero, or else unknown.
  bool StartsUnset = false, StartsZero = false;
  /// A static shared array of bytes, which nothing will align further.
  bool SharedBytes = false;

  Symbol *Address = nullptr;
  const Poly *Size = nullptr; ///< In bytes, if known.
  TypeRef Type;               ///< If it was declared.
  /// A variable's name, an allocator's, or that of the pointer that is unset.
  llvm::StringRef Name;
  llvm::StringRef Text; ///< Of a string literal, or a module's source.
  Site Origin;
  const Allocation *Allocator = nullptr;
  const Entity *Declared = nullptr;
  const KernelSignature *Signature = nullptr;
  /// The launch whose threads own it, for local and shared memory.
  const Activation *Launch = nullptr;
  /// Itself, or the region that a stand-in was modelled on.
  Region *Family = nullptr;

  // Paths exclude each other, so these need not be part of a state.
  Guard CreatedWhen = Always;
  Guard ReleasedWhen = Never;
  Guard RegisteredWhen = Never;
  Site Release;
  llvm::StringRef Releaser;
  /// Where an allocation replaced a copy of this null or unset pointer.
  Site MissedAllocation;
  llvm::StringRef MissedAllocator;
};

} // namespace cuptr::engine
