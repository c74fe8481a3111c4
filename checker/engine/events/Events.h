// What a run tells the rules. A new event is a struct here, a line in
// CUPTR_EVENTS, and a call of Emitter::emit where it happens.
#pragma once

#include "checker/engine/numeric/Alignment.h"
#include "checker/engine/program/KernelSource.h"
#include "checker/engine/state/Backlog.h"
#include "checker/engine/state/Touch.h"
#include "checker/engine/summary/Survey.h"

namespace cuptr::engine {

/// A pointer, with the place where the source hands it over.
struct Operand {
  Pointer Address;
  SourceRef Where;
};

/// A dereference, by the program's own code or by a function that it calls.
struct Access {
  Site At;
  Operand Through;
  Side By = Side::Host;
  bool Writes = false;
  uint32_t Align = 1;
  TypeRef Type;        ///< Where known.
  llvm::StringRef Api; ///< The library function or unseen kernel, if any.
  bool Atomic = false;
  bool NullAllowed = false;
  bool ReceivesAllocation = false;
  /// For an allocation: the argument has the right type even without its casts.
  bool IsPointerToPointer = false;
  /// The side follows from a handle's pointer mode.
  bool ByPointerMode = false;
  /// Some of the memory is registered, but not this part.
  bool OutsideRegistration = false;
  /// The argument at Through.Where only leads to the pointer.
  bool Indirect = false;
  /// How many bytes it is sure to touch, if that is known.
  const Poly *Bytes = nullptr;
  bool Volatile = false;
  /// What it reads is only stored elsewhere.
  bool Copies = false;
};

/// What a library function or an instruction demands of a pointer.
struct Demand {
  Site At;
  Operand Given;
  llvm::StringRef Api;
  SpaceSet Memory; ///< Empty if any will do.
  /// A name that the memory's Allocation::ReleasedBy must list, if any.
  llvm::StringRef ReleasedBy;
  uint32_t Align = 1;
  /// The bytes from one row to the next, if they are known.
  std::optional<int64_t> Stride;
  /// Given is an argument itself, and not a field of one.
  bool IsArgument = false;
};

/// A copy or memset that CUDA performs.
struct Transfer {
  struct End : Operand {
    Expectation Expected = Expectation::Any;
    const Poly *Bytes = nullptr; ///< From the pointer to the last byte touched.
    bool Writes = false;
    bool IsSymbol = false;
    bool IsUnwritten = false; ///< Nothing has been stored there yet.
    bool RowsOverlap = false; ///< The pitch is less than the width.
    /// It starts in registered memory, and runs past the end of that.
    bool LeavesRegistration = false;

    /// A target on the wrong side, provided that all are.
    const Target *misplaced() const {
      return Address.bad([&](const Target &T) {
        return Expected == Expectation::Device
                   ? T.Memory == Space::Pageable
                   : Expected == Expectation::Host &&
                         (T.Memory == Space::Device ||
                          T.Memory == Space::Constant);
      });
    }
  };

  Site At;
  llvm::StringRef Api;
  llvm::StringRef Kind; ///< "cudaMemcpyHostToDevice", if it takes one.
  llvm::SmallVector<End, 2> Ends; ///< The destination comes first.
  bool NullAllowed = false;
};

struct Release {
  Site At;
  Operand Given;
  llvm::StringRef Api;
  llvm::StringRef As; ///< The name that Allocation::ReleasedBy would list.

  /// Whether the function is one of the C library's or the language's.
  static bool isPlain(llvm::StringRef As) {
    return llvm::is_contained(
        {"free", "realloc", "delete", "delete[]", "_mm_free"}, As);
  }
  /// Whether it is certainly not the way to release R.
  bool isWrongFor(const Region &R) const {
    if (R.Allocator)
      return !R.Allocator->ReleasedBy.empty() &&
             !llvm::is_contained(R.Allocator->ReleasedBy, As);
    // Several allocators may supply it.
    if (R.Inferred)
      return R.Memory != Space::Unknown &&
             isPlain(As) != (R.Memory == Space::Pageable);
    // Thrust's own allocation functions are thin covers of CUDA's.
    return R.Memory != Space::Unknown &&
           (R.Memory != Space::Device || R.Kind == Region::Global ||
            isPlain(As));
  }
};

/// A call that expects a `__device__` or `__constant__` variable.
struct SymbolUse {
  Site At;
  llvm::StringRef Api;
  Operand Given;
  /// If Given is the address of a pointer variable or temporary: that pointer.
  Pointer Held;
  /// For a copy: the other end.
  std::optional<Transfer::End> Other;
};

/// A launch whose arguments come in an array or a buffer.
struct PackedLaunch {
  /// What one entry of the array leads to.
  struct Entry {
    Pointer Address;
    bool PastTheEnd = false;
    /// Allocated memory in which no pointer has been stored just there.
    bool HoldsNoPointer = false;
    /// The declared objects that start there, outermost first.
    std::vector<Subobject> Objects;
    std::optional<int64_t> BytesLeft; ///< In its allocation or variable.
    /// A scalar that was stored just there.
    std::optional<Scalar> Stored;
    std::optional<int64_t> Number;
  };
  struct Buffer {
    std::optional<int64_t> Size;
    int64_t Needed = 0;
    /// The first parameter whose offset falls in the middle of a stored value.
    std::optional<size_t> Misplaced;
    int64_t ExpectedAt = 0, FoundAt = 0;
  };

  Site At;
  llvm::StringRef Api;
  const KernelSignature *Kernel = nullptr; ///< Null if unknown.
  Operand Params, Extra;
  bool HasExtra = false; ///< Certainly, and not an empty list.
  std::vector<Entry>
      Entries; ///< One for each parameter, if Params is not null.
  std::optional<Buffer> Packed;
};

struct IndirectCall {
  Site At;
  Operand Callee;                 ///< A function, or a virtual table.
  const Entity *Method = nullptr; ///< For a virtual call.
};

/// A pointer that a launch gives to its kernel, whether that is followed or
/// not.
struct KernelArgument {
  Site At;
  Operand Given;
  const Entity *Kernel = nullptr; ///< Null if unknown.
  unsigned Position = 0;
  /// What the points-to analysis knows of it, on any path.
  const Pointees *Anywhere = nullptr;
  /// The run is of code that none of its callers leads to.
  bool RuledOut = false;
};

/// Memory is allocated, or stored in Holder, and from there on the program uses
/// it on one side alone. The uses cannot tell, as other memory reaches them
/// too.
struct Placement {
  Site At;
  Operand Given;
  llvm::StringRef Holder; ///< Empty for an allocation.
  Side UsedBy = Side::Host;
  SourceRef Use; ///< One of the uses.
};

/// The bytes that device code, or a library call, touches. These come when the
/// run ends.
struct Reach {
  Site At;
  Touch Use;
};

/// Two touches of one region that nothing orders. One of them changes it.
struct Race {
  Site At;
  const Job *Earlier = nullptr, *Later = nullptr;
  const Touch *Theirs = nullptr, *Mine = nullptr;
};

/// A read of bytes that nothing can have written.
struct FirstRead {
  Site At;
  Touch Use;
  /// For a read by the host: how the bytes came there.
  const Download *Through = nullptr;
};

/// The last pointer to a block is gone, and not for the only time.
struct Leak {
  Site At; ///< The allocation.
  Pointer Block;
  const Activation *LostIn = nullptr;
  bool InLoop = false;
};

/// A test asks what is known of a pointer, by calling `cuptr_query`.
struct Query {
  Site At;
  Operand Given;
};

#define CUPTR_EVENTS(EVENT)                                                    \
  EVENT(Access)                                                                \
  EVENT(Demand)                                                                \
  EVENT(Transfer)                                                              \
  EVENT(Release)                                                               \
  EVENT(SymbolUse)                                                             \
  EVENT(PackedLaunch)                                                          \
  EVENT(IndirectCall)                                                          \
  EVENT(KernelArgument)                                                        \
  EVENT(Placement)                                                             \
  EVENT(Reach)                                                                 \
  EVENT(Race)                                                                  \
  EVENT(FirstRead)                                                             \
  EVENT(Leak)                                                                  \
  EVENT(Query)

} // namespace cuptr::engine
