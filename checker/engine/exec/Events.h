// What the interpreter tells the rules, and what they may ask in return.
#pragma once

#include "checker/engine/numeric/Alignment.h"
#include "checker/engine/program/KernelSource.h"
#include "checker/engine/program/Program.h"
#include "checker/engine/state/Values.h"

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
  /// The side follows from a handle's pointer mode.
  bool ByPointerMode = false;
};

/// A copy or memset that CUDA performs.
struct Transfer {
  struct End : Operand {
    Expectation Expected = Expectation::Any;
    const Poly *Bytes = nullptr; ///< From the pointer to the last byte touched.
    bool Writes = false;
    bool IsSymbol = false;
    bool IsUnwritten = false; ///< Nothing has been stored there yet.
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

struct Overflow {
  std::optional<int64_t> Bytes, Available, Excess, Factor;
};

/// Questions about the event that is being delivered.
class Facts {
public:
  virtual std::optional<Misalignment> misalignment(const Target &T,
                                                   uint32_t Align) = 0;
  /// Whether a test of T's address lies on the path.
  virtual bool addressWasTested(const Target &T) = 0;
  /// Whether its kernel has another shared variable that, placed before this
  /// one, would leave it unaligned.
  virtual bool layoutMayMisalign(const Region &Shared, uint32_t Align) = 0;
  virtual std::optional<Overflow> overflow(const Target &T,
                                           const Poly *Bytes) = 0;
  virtual bool mayBePositive(const Poly *Number) = 0;
  /// Whether the event happens whenever its launch does, to some thread, and is
  /// not merely recorded for later.
  virtual bool isUnconditional() = 0;
  /// Whether the program may have found that kernels can use pageable memory.
  virtual bool mayHavePageableAccess() = 0;
  /// Whether the event may be possible only because a flag was lost sight of.
  virtual bool restsOnLostFlag(const Pointer &Culprit) = 0;
  /// Makes what was reported unknown, so that one mistake gives one warning.
  virtual void markReported(const Pointer &Culprit) = 0;
  /// Whether Memory, whose origin is inferred or which a library holds, is also
  /// used on a path that excludes When. A flag that we cannot follow then tells
  /// kinds of memory apart.
  virtual bool isUsedOtherwise(const Region &Memory, Guard When) = 0;

protected:
  ~Facts() = default;
};

/// Watches one run, which may be on a thread of its own.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void beginRun(Facts &Known) = 0;
  virtual void endRun() = 0;
  /// Comes after the run is gone, on the thread that started the analysis.
  virtual void commit() = 0;
  /// Each returns whether it reported something.
  virtual bool notice(const Access &Event) = 0;
  virtual bool notice(const Transfer &Event) = 0;
  virtual bool notice(const Release &Event) = 0;
  virtual bool notice(const SymbolUse &Event) = 0;
  virtual bool notice(const PackedLaunch &Event) = 0;
  virtual bool notice(const IndirectCall &Event) = 0;
  /// A pass over a loop whose state proves too narrow is taken back.
  virtual size_t mark() const = 0;
  virtual void rollBack(size_t Mark) = 0;
};

} // namespace cuptr::engine
