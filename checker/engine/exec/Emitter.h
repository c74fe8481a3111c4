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
  /// Every use of a pointer passes through here.
  void noteUse(State &S, const Pointer &Used, bool Writes = false);
  /// Whether so many bytes from T start in registered memory and run past it.
  bool leavesRegistration(const State &S, const Target &T,
                          const Poly *Bytes) const;

  // Facts.cpp
  std::optional<Misalignment> misalignment(const Target &T,
                                           uint32_t Align) const override;
  bool addressWasTested(const Target &T) const override;
  bool layoutMayMisalign(const Region &Shared, uint32_t Align) const override;
  std::optional<Overflow> overflow(const Target &T,
                                   const Poly *Bytes) const override;
  bool fits(const Target &T, const Poly *Bytes) const override;
  bool mayCoincide(Guard A, Guard B) const override;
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
  bool needsChangeOf(const Poly *Flag, const LostFlag &Lost) const;

  Run &Ongoing;
  // Of the event that is being delivered.
  Guard Path = Always;
  bool Recording = false;
  llvm::DenseMap<Identity, llvm::SmallSetVector<Guard, 2>> DoubtfulUses;
};

} // namespace cuptr::engine
