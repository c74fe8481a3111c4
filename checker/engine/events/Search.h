// A search, by bisection, of the threads and iterations that make a touch.
#pragma once

#include "checker/engine/numeric/Box.h"
#include "checker/engine/state/Touch.h"

#include "llvm/ADT/SetVector.h"

namespace cuptr::engine {

using Atoms = llvm::SmallSetVector<const Atom *, 4>;

/// What V may be in the box.
Range rangeIn(const Box &Values, const Value *V);

class Search {
public:
  Search(const Touch &Use, Guard Given, Guards &Logic);

  using Goal = llvm::function_ref<Truth(const Box &)>;
  /// Looks for indices at which the touch is made and Wanted holds, the low
  /// ones first. If it finds some, they are set in Values.
  Truth find(Box &Values, Goal Wanted) const;
  Truth find(Box &Values) const {
    return find(Values, [](const Box &) { return Truth::Yes; });
  }
  /// A box around all the indices at which the touch is made, tight where the
  /// offset depends on them. It spares most touches the search.
  Box hull(Guards &Logic) const;
  /// Whether the path can be taken, and the launch made, with these sizes.
  bool admits(Box Values) const;

  bool isIndex(const Atom *Sym) const { return Indices.contains(Sym); }
  /// Adds the atoms of P, or of V's alternatives, that are no indices.
  void addUnknowns(const Poly *P, Atoms &Found) const;
  void addUnknowns(const Value *V, Atoms &Found) const;
  /// Those of the launch's shape, and of the touch's length.
  void addSizes(Atoms &Found) const;
  /// Those that the program has a value for, wherever they matter.
  void addSupplied(Atoms &Found) const;

  const Touch &Use;
  const Guard Given;
  /// What must hold beyond that.
  const Guard Needed;

private:
  Truth isMade(const Box &Values) const;
  bool reachesIteration(Box Values) const;
  void weigh(const Box &Values, llvm::SmallVectorImpl<Wide> &Weights) const;

  Atoms Indices;
  /// The polynomials that decide where the touch is made.
  llvm::SmallVector<const Poly *, 8> Deciding;
  /// For each loop around the touch, what takes it round again.
  llvm::SmallVector<std::pair<const Atom *, Guard>, 2> Rounds;
};

} // namespace cuptr::engine
