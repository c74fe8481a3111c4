// The testable part of a finding: a property, and where a run can observe it.
#pragma once

#include "checker/finding/Location.h"
#include "checker/finding/Property.h"

#include <vector>

namespace cuptr {

/// An expression or a declaration of one translation unit.
struct Anchor {
  std::string Unit; ///< Its main file.
  Location Where;
  Location Spelled; ///< The first token, if that is in a macro's body.

  explicit operator bool() const { return !Where.File.empty(); }
};

/// A value that the event works with.
struct Reading {
  enum Role : uint8_t {
    Accessed, ///< The address that the event itself loads from or stores to.
    Callee,   ///< The function pointer or the virtual table of the call.
    Pointer,
    Symbol, ///< A pointer too, but a variable passed by reference is meant.
    Width,  ///< Several of these are multiplied.
    Rows,
    Pitch,
    Offset,
    Kind,
    Kernel,
    Params,
    Extra,
    Handle,
    Receiver, ///< The place that an allocation fills.
    Rival     ///< A pointer of the earlier call, of two that are not ordered.
  };
  static constexpr int Unknown = -1;

  Role Is = Accessed;
  /// Which argument it is, or else where that stands. With neither, it may be
  /// any pointer that the call is given.
  int Position = Unknown;
  Anchor Argument;
  /// The way from the argument to the value.
  std::vector<std::string> Fields;
  bool Dereferenced = false;
  /// The call is queued in a stream that the program made.
  bool InOwnStream = false;
};

struct Claim {
  Property What;
  /// The access or the call.
  Anchor Event;
  std::vector<Reading> Readings;
  /// The host's launches during which device code is watched.
  std::vector<Anchor> Launches;
  /// The variables or functions whose place, size, type or lifetime matter.
  std::vector<Anchor> Declarations;
  /// The call that released the memory, and which argument that was.
  Anchor Release;
  int ReleasedArgument = Reading::Unknown;
  /// The allocation, or the earlier call, and what is read there.
  Anchor Related;
  Reading OfRelated;
};

} // namespace cuptr
