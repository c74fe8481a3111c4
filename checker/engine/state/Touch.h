// The bytes that one instruction or one library call uses, in all its threads
// and iterations.
#pragma once

#include "checker/engine/state/Pointer.h"
#include "checker/engine/state/Values.h"

namespace cuptr::engine {

struct Extent;

/// One axis of a launch: Index takes every value below Extent.
struct Axis {
  const Atom *Index = nullptr;
  const Value *Extent = nullptr;
};

/// A widened pass over a loop, which stands for all its later iterations.
struct Iteration {
  const Atom *Counter = nullptr;
  const Iteration *Outer = nullptr;
  Guard Entered = Always;
  /// The path that comes round again. Null until the pass has ended.
  Guard Continues = nullptr;
};

/// A signed 32-bit result that symbolic arithmetic has let grow past its type.
struct Narrow {
  const Poly *Result = nullptr;
  const Narrow *Previous = nullptr;
};

struct Touch {
  enum Use : uint8_t {
    Read,
    Copy, ///< A read whose value is only stored elsewhere.
    Write,
    Atomic,
    Allocate,
    Release
  };

  Site At;
  SourceRef Where; ///< Of the pointer.
  llvm::StringRef Api;
  TypeRef Type; ///< Of an element, where known.
  Use Does = Read;
  uint32_t Align = 1;
  bool IsVolatile = false, IsTransfer = false;
  Target Of;
  /// From the first byte to the last, and how many of these come without a gap.
  /// Both are null for the whole region.
  const Poly *Bytes = nullptr, *Solid = nullptr;
  /// The part of Of.When that is taken for granted, as a path that can run.
  /// The rest must be shown to hold.
  Guard Given = Always;
  /// The same, before any loop of the host's went round. That an unknown count
  /// is above one shows nothing about the size of a buffer.
  Guard GivenAtFirst = Always;
  /// The threads of a block, and then the blocks. Empty for the host's own.
  llvm::ArrayRef<Axis> Axes;
  const Iteration *Loops = nullptr;
  const Narrow *Results = nullptr;
  /// For a library's operand: the function, and what its model says.
  const Entity *Callee = nullptr;
  const Extent *Modelled = nullptr;

  bool changes() const { return Does >= Write; }
  Pointer pointer() const { return {{Of}}; }
};

/// A copy to the host of device memory that was never written.
struct Download {
  Site At;
  llvm::StringRef Api;
  Target From;
  Guard When = Always;
  Range Into; ///< The bytes that it is sure to reach.
};

} // namespace cuptr::engine
