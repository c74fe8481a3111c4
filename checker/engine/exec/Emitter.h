// Hands a run's events to the rules, and answers their questions.
#pragma once

#include "checker/engine/events/Observer.h"
#include "checker/engine/state/State.h"

namespace cuptr::engine {

class Run;

class Emitter final : public Facts {
public:
  Emitter(Run &Ongoing, Observer &Rules) : Rules(Rules), Ongoing(Ongoing) {}

  Observer &Rules;

  template <typename Event> void emit(const State &S, const Event &Happened) {
    Path = S.Path;
    Recording = S.World.Process.Recording;
    Rules.notice(Happened);
  }
  /// Emits an access, unless it is plainly the host's to its own memory.
  void access(State &S, const Access &Event);

  /// Whether so many bytes from T start in registered memory and run past it.
  bool leavesRegistration(const State &S, const Target &T,
                          const Poly *Bytes) const;
  /// Every use of a pointer that needs memory of one side passes through here.
  void noteUse(const Pointer &Used, Side Needs);
  void noteRelease(const Pointer &Released, llvm::StringRef As);
  /// A write to a shadow was meant for the device's variable, which then must
  /// not seem unset.
  void noteWrite(State &S, const Pointer &Written);

  /// The path has split at this condition.
  void noteFork(Site At, Guard Taken) { Forks.emplace_back(At, Taken); }

  // Facts.cpp
  std::optional<Misalignment> misalignment(const Target &T,
                                           uint32_t Align) const override;
  bool addressWasTested(const Target &T) const override;
  bool layoutMayMisalign(const Region &Shared, uint32_t Align) const override;
  std::optional<Overflow> overflow(const Target &T,
                                   const Poly *Bytes) const override;
  bool fits(const Target &T, const Poly *Bytes) const override;
  Confinement confinementOf(const Touch &Use) const override;
  bool isCertain(const Touch &Use) const override;
  bool collide(const Touch &A, const Touch &B) const override;
  bool mayCoincide(Guard A, Guard B) const override;
  bool mayBeOptional(const Target &Null) const override;
  llvm::SmallVector<Assumption, 3> assumptions(Guard When) const override;
  bool precedes(Guard A, Guard B) const override;
  Guard path() const override { return Path; }
  bool mayBePositive(const Poly *Number) const override;
  bool isUnconditional() const override;
  bool mayHavePageableAccess() const override;
  bool restsOnLostFlag(const Pointer &Culprit) const override;
  bool isUsedOtherwise(const Target &T) const override;

private:
  /// Tells which uses are of one pointer. Null if T is beyond doubt.
  using Identity = std::pair<const void *, const void *>;
  static Identity doubtfulIdentity(const Target &T);
  bool isTakenBySomeThread(Guard When) const;
  bool missesRegistration(const State &S, const Target &T) const;

  Run &Ongoing;
  // Of the event that is being delivered.
  Guard Path = Always;
  bool Recording = false;

  std::vector<std::pair<Site, Guard>> Forks;
  /// What each use needs, and its path.
  using Uses = llvm::SmallSetVector<std::pair<llvm::StringRef, Guard>, 2>;
  llvm::DenseMap<Identity, Uses> DoubtfulAccesses, DoubtfulReleases;
};

} // namespace cuptr::engine
