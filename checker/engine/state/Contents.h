// What one region holds, by offset.
#pragma once

#include "checker/engine/state/Values.h"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace cuptr::engine {

/// Says of an array that every pointer stored at offsets of this form is like
/// Sample. It is how a table that a loop fills keeps its kind of memory.
struct Column {
  Congruence Offsets;
  Alternative Sample;
};

/// The bytes from Begin up to the next stretch.
struct Stretch {
  enum Form : uint8_t {
    Unknown,
    Unset,
    Zero,
    Scalar, ///< One value.
    Sparse, ///< Unknown numbers; the only pointers are those of Columns.
    Stale   ///< Unknown, but Held is the constant that was there: see LostFlag.
  };

  int64_t Begin = Range::Min;
  Form Kind = Unknown;
  ir::TypeKind Type = ir::TypeKind::Other; ///< Of a Scalar or Stale one.
  /// Unknown bytes of one generation and source offset are the same bytes, even
  /// after a copy. Generation 0 promises nothing.
  unsigned Generation = 0;
  int64_t Shift = 0; ///< The source offset is the offset here plus this.
  const Value *Held = nullptr;
  llvm::ArrayRef<Column> Columns;
  const Loss *Why = nullptr; ///< For unknown bytes, if the cause is known.

  bool isUnknown() const { return Kind == Unknown || Kind == Stale; }
  /// Whether a part of it means nothing.
  bool isIndivisible() const { return Kind == Scalar || Kind == Stale; }
  bool sameBytes(const Stretch &Other) const;
};

/// A value at an offset that is not a constant.
struct IndexedValue {
  const Poly *Offset;
  int64_t Size;
  const Value *Held;
};

struct Contents : llvm::RefCountedBase<Contents> {
  Contents(const Region *Of, Stretch Everywhere)
      : Of(Of), Stretches{Everywhere} {}

  const Region *Of;
  llvm::SmallVector<Stretch, 3> Stretches; ///< They cover every offset.
  llvm::SmallVector<IndexedValue, 0> Indexed;

  size_t indexAt(int64_t Offset) const;
  int64_t endOf(size_t Index) const {
    return Index + 1 < Stretches.size() ? Stretches[Index + 1].Begin
                                        : Range::Max;
  }
  /// The stretches in [Begin, End), cut to fit. A cut value becomes unknown.
  llvm::SmallVector<Stretch, 4> slice(int64_t Begin, int64_t End) const;
  /// Puts With, whose first stretch begins at Begin, in place of [Begin, End).
  void replace(int64_t Begin, int64_t End, llvm::ArrayRef<Stretch> With);
  void forEachValue(int64_t Begin, int64_t End,
                    llvm::function_ref<void(const Value *)> Visit) const;
  /// Whether the stretches are in order, for assertions.
  bool isWellFormed() const;
  bool isBlank() const {
    return Stretches.size() == 1 && Stretches[0].Kind == Stretch::Unknown &&
           Stretches[0].Generation == 0 && Indexed.empty();
  }
};

using ContentsPtr = llvm::IntrusiveRefCntPtr<Contents>;

} // namespace cuptr::engine
