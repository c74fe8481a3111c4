// Conditions, as interval decision diagrams: each node splits the values of one
// polynomial into intervals. The form is canonical, so that the two arms of an
// `if` add up to the condition before it, and tests of one quantity (a flag, a
// mode in a `switch`) are related exactly.
#pragma once

#include "checker/engine/numeric/Algebra.h"

namespace cuptr::engine {

struct Decision;
using Guard = const Decision *;

struct Edge {
  int64_t UpTo; ///< Inclusive. The last edge runs to Range::Max.
  Guard Next;

  bool operator==(const Edge &) const = default;
};

struct Decision {
  const Poly *Subject = nullptr;
  unsigned Level = 0; ///< Later subjects come first; 0 for the two constants.
  unsigned Id = 0;    ///< Grows with time.
  llvm::ArrayRef<Edge> Edges;
  mutable Guard Negation = nullptr;
  // Most nodes have one of each of these at most, which spares a look into
  // large tables.
  /// The first node that has this one as its youngest successor.
  mutable Guard FirstParent = nullptr;
  /// By `or` and `and`: the first node that it was combined with, and to what.
  mutable Guard FirstPartner[2] = {}, FirstResult[2] = {};
  mutable Evaluation<uint8_t> Latest;

  bool sameAs(const Decision &Other) const {
    return Level == Other.Level && Edges == Other.Edges;
  }
};

extern const Guard Always, Never;

class Guards {
public:
  explicit Guards(Algebra &Math) : Math(Math) {}

  Guard isZero(const Poly *P);
  Guard isAtMostZero(const Poly *P);
  /// A condition about which nothing is known.
  Guard unknown();

  /// If a result grows too large, it is an unknown condition instead.
  Guard both(Guard A, Guard B);
  Guard either(Guard A, Guard B);
  Guard negate(Guard A);
  /// These build nothing. If the work runs out, they overlap and do not imply.
  bool overlap(Guard A, Guard B) { return reaches(A, B, Always); }
  bool implies(Guard A, Guard B) { return !reaches(A, B, Never); }

  /// A small condition that agrees with G wherever Care holds.
  Guard simplify(Guard G, Guard Care);
  /// Nodes built or visited so far, which budgets take into account.
  uint64_t Work = 0;
  /// The results so far that were too large.
  unsigned Overflows = 0;

  /// The values that P can take while G holds.
  Range rangeOf(const Poly *P, Guard G);
  /// The level that the next new subject will have.
  unsigned now() const { return Levels.size() + 1; }
  /// G without its tests of the subjects that Drop selects, from level Since
  /// on.
  Guard without(Guard G, unsigned Since,
                llvm::function_ref<bool(const Poly *)> Drop);
  /// Reads a loop's `i != n` as `i < n`: Counter stops at the first failure.
  Guard untilFirstFailure(Guard G, const Atom *Counter);

private:
  struct Normalised {
    const Poly *Subject;
    int64_t Scale, Constant; ///< The original is Subject * Scale + Constant.
  };
  Normalised normalise(const Poly *P);
  Guard within(const Poly *Subject, Range Allowed);
  /// Edges is used up.
  Guard node(const Poly *Subject, unsigned Level,
             llvm::MutableArrayRef<Edge> Edges);
  Guard combine(bool IsAnd, Guard A, Guard B);
  Guard restrict(Guard G, Guard Care);
  bool reaches(Guard A, Guard B, Guard Outcome);
  bool search(Guard A, Guard B, Guard Outcome);
  Guard limited(bool IsAnd, Guard A, Guard B);
  Range rangeOfSubject(const Poly *Subject, Guard G);

  Algebra &Math;
  NodeArena Arena;
  llvm::DenseMap<const Poly *, unsigned> Levels;
  unsigned NextId = 2;
  /// All but the first parents.
  Interned<Decision> Nodes;
  /// By the ids of two nodes.
  llvm::DenseMap<uint64_t, Guard> Combined[2], Restricted;
  llvm::DenseMap<uint64_t, bool> Reached[2];
  unsigned WorkLeft = 0;
};

} // namespace cuptr::engine
