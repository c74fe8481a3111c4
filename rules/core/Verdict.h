// How one check of one event ends.
#pragma once

#include "rules/core/Warning.h"

#include <variant>

namespace cuptr::rules {

class Verdict {
public:
  /// In the order in which one prevails over another.
  enum Outcome : uint8_t { Unconcerned, Safe, Undecided, Bug };

  /// The rule has nothing to check in this event.
  /// With `= default`, each `{}` would first fill a whole warning with zeros.
  Verdict() : Result(std::in_place_index<Unconcerned>) {}
  Verdict(Warning &&Found) : Result(std::move(Found)) {}
  static Verdict safe();
  static Verdict undecided(const engine::Loss &Why);
  static Verdict undecided(engine::Cause Why) {
    return undecided(engine::Loss{Why});
  }
  static Verdict safeIf(bool IsSafe, engine::Cause Otherwise) {
    return IsSafe ? safe() : undecided(Otherwise);
  }

  Outcome outcome() const { return static_cast<Outcome>(Result.index()); }
  bool isBug() const { return outcome() == Bug; }
  const engine::Loss &loss() const { return std::get<Undecided>(Result); }
  Warning &warning() { return std::get<Bug>(Result); }

  /// Takes in the verdict on another part of the event.
  Verdict &operator&=(Verdict &&Other);

private:
  std::variant<std::monostate, std::monostate, engine::Loss, Warning> Result;
};

// For a pointer in which no bug was found: is it safe, or just not known?

/// Safe if the memory is of none of these kinds.
Verdict excludes(const engine::Pointer &Address, engine::SpaceSet Bad);
/// Safe if each allocation was followed on this path, and passes the test.
Verdict eachAllocation(const engine::Pointer &Address,
                       engine::Pointer::Test IsSafe);

} // namespace cuptr::rules
