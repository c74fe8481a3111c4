// Decides which calls and launches are worth their steps.
#pragma once

#include "checker/engine/exec/Call.h"
#include "checker/engine/state/Pointer.h"

#include "llvm/ADT/DenseSet.h"

namespace cuptr::engine {

class Run;

class Policy {
public:
  explicit Policy(Run &Ongoing) : Ongoing(Ongoing) {}

  bool shouldFollow(const State &S, const Entity &Callee, const Call &Details);
  bool shouldLaunch(const State &S, const Entity &Kernel, const Call &Details);
  /// Runs Body, and puts its steps on Function's account.
  void charge(const Entity &Function, llvm::function_ref<void()> Body);

  size_t mark() const { return Exceptions.size(); }
  /// The cases that were followed since the mark count as new again.
  void rollBack(size_t Mark);

private:
  /// How likely it is that a call hands a pointer to the wrong side.
  enum class Suspicion : uint8_t { None, Possible, Likely };
  struct Account {
    uint64_t Steps = 0;
    unsigned Active = 0;
    /// The kinds of pointer that it was followed for, past its allowance.
    llvm::SmallDenseSet<uint64_t, 2> Cases;
  };

  /// Visits the arguments' targets, and then those of the pointers that they
  /// lead to. Depth counts the loads on the way.
  using Visitor =
      llvm::function_ref<void(const Target &, size_t Position, unsigned Depth)>;
  void forEachTarget(const State &S, llvm::ArrayRef<Actual> Arguments,
                     Visitor Visit);
  llvm::SmallVector<Actual, 8> globalsOf(const Entity &Function);
  Suspicion suspicionOf(const State &S, const Entity &Callee,
                        const Call &Details, bool IsLaunch);
  bool isRelevant(const State &S, const Entity &Callee, const Call &Details);
  uint64_t caseOf(const State &S, const Entity &Callee, const Call &Details);
  /// Decides on a call for which the ordinary budgets have no room.
  bool makesException(const State &S, const Entity &Callee, const Call &Details,
                      bool IsLaunch);

  Run &Ongoing;
  llvm::DenseMap<const Entity *, Account> Accounts;
  std::vector<std::pair<const Entity *, uint64_t>> Exceptions;
  unsigned CallDepth = 0;
};

} // namespace cuptr::engine
