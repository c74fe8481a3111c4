// The regions of globals, and what an entry point may assume about them.
#pragma once

#include "checker/engine/program/Program.h"
#include "checker/engine/state/State.h"

namespace cuptr::engine {

class Run;

class Globals {
public:
  explicit Globals(Run &Ongoing) : Ongoing(Ongoing) {}

  /// What code on this side means by the name.
  const Region *regionOf(const Entity &Global, Side For);
  /// The region that holds a variable's value, as opposed to its shadow.
  const Region *storageOf(const Entity &Variable);
  /// The same, or null if nothing has named it yet.
  const Region *existing(const Entity &Variable) const;

  void runDynamicInitializers(State &S);
  /// Code that was not read has run.
  void disturb(State &S, Disturbance Reach, const Loss *Why);
  /// A kernel that was not read has run. It cannot name the host's variables.
  void disturbDevice(State &S, Disturbance Reach, const Loss *Why);
  /// Function has run unseen.
  void disturbThoseOf(State &S, const Entity &Function, const Loss *Why);

private:
  /// Why a variable does not hold its initial value at the entry point, if so.
  std::optional<Loss> whyUnknown(const Entity &Variable, Side For) const;
  void initialize(const Region &R);

  Run &Ongoing;
  llvm::MapVector<std::pair<const Entity *, uint8_t>, const Region *> Regions;
};

} // namespace cuptr::engine
