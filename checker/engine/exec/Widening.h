// Generalises the values at a loop's head until they cover the next iteration.
#pragma once

#include "checker/engine/state/Values.h"

#include "llvm/ADT/DenseSet.h"

namespace cuptr::engine {

class Widening {
public:
  /// Atoms from FirstAtom on were made within the loop.
  Widening(Values &Make, const Atom *Counter, unsigned FirstAtom)
      : Make(Make), Counter(Counter), FirstAtom(FirstAtom) {}

  /// Guesses from two successive iterations what the later ones hold.
  const Value *extrapolate(const Value *After, const Value *Before,
                           Scalar Type);
  /// Head, or something wider if it does not cover Next.
  const Value *cover(const Value *Head, const Value *Next, Scalar Type);
  /// Drops the guesses that a pass left as they were. True if there were any.
  bool dropUnconfirmed();

  bool Changed = false;

private:
  struct Induction {
    const Value *From;
    const Poly *Stride;
  };

  const Value *blurred(const Value *A, const Value *B, Scalar Type);
  bool covers(const Value *Head, const Value *Next);

  Values &Make;
  const Atom *Counter;
  unsigned FirstAtom;
  llvm::DenseMap<const Value *, Induction> Guesses;
  llvm::DenseSet<const Value *> Confirmed, Unchanging, Blurred;
};

} // namespace cuptr::engine
