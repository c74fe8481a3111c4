// A call or a launch, as its callee sees it.
#pragma once

#include "checker/engine/pointsto/PointsTo.h"
#include "checker/engine/state/State.h"

namespace cuptr::engine {

/// An argument: a scalar, or the address of an object.
struct Actual {
  const Value *Held = Values::opaque();
  TypeRef Type;
  SourceRef Where;
  int64_t Extent = ToEnd; ///< How much of its pointee the callee may touch.
  bool Defaulted = false;
  const Pointees *Anywhere = nullptr; ///< For a kernel's argument.
  TypeRef Uncast; ///< Its type before any casts, where known.

  bool isReadOnly() const {
    return Type.is(ir::TypeKind::Pointer) && Type->ConstPointee;
  }
};

struct Call {
  SourceRef Where;
  llvm::SmallVector<Actual, 6> Arguments;
  TypeRef ResultType;
  const Value *ResultAddress = nullptr;

  // What the points-to analysis knows of this call. Any may be null.
  const Pointees *Result = nullptr;
  const Clone *Callee = nullptr;
  const CallTargets *Targets = nullptr;
};

struct Geometry {
  std::array<const Value *, 3> Grid{}, Block{}; ///< Null where unknown.
  const Value *SharedBytes = nullptr, *Stream = nullptr;
};

} // namespace cuptr::engine
