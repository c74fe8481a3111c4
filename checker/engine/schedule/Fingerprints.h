// Numbers for what a run may learn of a program, which stay the same from one
// analysis to the next unless that changes.
#pragma once

#include "checker/engine/exec/RunResult.h"
#include "checker/engine/summary/Survey.h"

namespace cuptr::engine {

class Fingerprints {
public:
  explicit Fingerprints(const Survey &Known);

  /// Of what any run may look at without naming an entity.
  uint64_t background() const { return Background; }
  /// Of its declaration and code, its summary and its pointers.
  uint64_t factsOf(const Entity &E);

  uint64_t nameOf(Reference Named) const;
  uint64_t nameOf(const Entity &E) const { return nameOf({E.In, E.symbol()}); }
  static uint64_t nameOf(const Tag &Which);
  /// Null if nothing, or more than one thing, has that name now.
  const Entity *entityNamed(uint64_t Name) const { return ByName.lookup(Name); }
  const Tag *tagNamed(uint64_t Name) const { return Tags.lookup(Name); }

private:
  uint64_t of(const Pointees *Found);
  uint64_t of(const Clone &Context);
  uint64_t of(const Summary &Does) const;
  void addDeclarations();
  /// Unlike its name, this outlasts an edit to the function.
  uint64_t identityOf(const Entity *Function) const;
  void addPointers();
  void addMembers();
  void addTags();

  const Survey &Known;
  uint64_t Background = 0;
  std::vector<uint64_t> Units, Members, Declarations, Facts;
  llvm::DenseMap<uint64_t, const Entity *> ByName;
  llvm::DenseMap<uint64_t, const Tag *> Tags;
  llvm::DenseMap<const Body *, uint64_t> Pointers;
  llvm::DenseMap<const Pointees *, uint64_t> Targets;
};

} // namespace cuptr::engine
