// What a finding says will be true when the program runs. Bundles compile this
// header too, so it keeps to C++17 and the standard library.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>

namespace cuptr {

enum class MemoryKind : uint8_t {
  Unmapped,
  Pageable,
  Pinned,
  Managed,
  Device,
  Shared,
  Local,
  Constant
};

enum class ValueKind : uint8_t { Other, Integer, Float, Pointer };

struct Property {
  enum Fact : uint8_t {
    None,
    // Of a pointer.
    InMemory,    ///< It points into Memory.
    InShadow,    ///< It points into the host's shadow of variable Subject.
    Misaligned,  ///< It is no multiple of Number.
    Null,        ///< It is null, or an offset from null.
    Unset,       ///< It points to nothing that was allocated.
    Released,    ///< Its allocation was released.
    Expired,     ///< The lifetime of variable Subject is over.
    OtherLaunch, ///< It points to variable Subject of another launch.
    ForeignCall, ///< It is the other side's function or virtual table.
    Overflows,   ///< It has less room than Number times the call's count.
    NotAtStart,  ///< It is not the start of an allocation.
    OutOfBounds, ///< The Number bytes there, or the call's, leave its Bound.
    Unwritten,   ///< Its bytes are still as a probe has filled them.
    // Of two calls, or of a call and the host's access.
    Unordered, ///< The second overtakes the first, which a probe delays.
    // Of an allocation.
    Leaked, ///< Several of its blocks are still there when the program ends.
    // Of a call, as the status that it returns shows.
    NotReleasable,
    NotASymbol,
    // Of the arguments for kernel Subject.
    NoArguments,
    ArgumentsTwice,
    BadEntry,        ///< Entry Parameter leads to no value that is Wanted.
    BufferMisplaced, ///< A pointer at offset Number overlaps Parameter.
    BufferShort,
    // Of the declarations of Subject.
    Undefined,
    Duplicated,
    TypesDiffer,
    SeveralCopies
  };
  /// How the pointer is found from the operand that is read.
  enum Route : uint8_t { Itself, FirstInTable, KernelArgument };
  enum Extent : uint8_t { Allocation, Variable, DynamicShared };
  static constexpr int64_t AnyKind = -1;

  Fact Says = None;
  bool InDeviceCode = false;
  /// Also true of a host call that has the device use the pointer.
  bool UsedByDevice = false;
  bool Writes = false;
  /// The pointer is the address of another pointer.
  bool ToPointer = false;
  /// The memory came from the host's heap, whose blocks must be watched.
  bool OnHeap = false;
  MemoryKind Memory = MemoryKind::Unmapped;
  ValueKind Wanted = ValueKind::Other;
  Route Through = Itself;
  Extent Bound = Allocation;
  int64_t Number = 0;
  int64_t Parameter = 0;
  /// The `cudaMemcpyKind` under which it is wrong.
  int64_t CopyKind = AnyKind;
  std::string Api;
  std::string Subject;

  // Known once the probes are placed.
  unsigned Readings = 0;
  bool SeesRelease = false;
  std::string Operand; ///< "argument 2"

  bool isAboutLinking() const {
    return Says == Undefined || Says == Duplicated;
  }
  bool isAboutDeclarations() const { return Says >= Undefined; }

  static constexpr auto members() {
    using P = Property;
    return std::tuple(&P::Says, &P::InDeviceCode, &P::UsedByDevice, &P::Writes,
                      &P::ToPointer, &P::OnHeap, &P::Memory, &P::Wanted,
                      &P::Through, &P::Bound, &P::Number, &P::Parameter,
                      &P::CopyKind, &P::Api, &P::Subject, &P::Readings,
                      &P::SeesRelease, &P::Operand);
  }
};

} // namespace cuptr
