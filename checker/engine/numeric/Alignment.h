// Decides whether an address is provably misaligned.
#pragma once

#include "checker/engine/numeric/Guards.h"

namespace cuptr::engine {

struct Misalignment {
  /// How far the address lies past a boundary. Zero if that depends on an
  /// unknown base, and two threads or iterations are known to disagree.
  int64_t Remainder = 0;
  /// How far those two lie apart.
  int64_t Step = 0;
  /// The indices at which this happens; those not listed are zero.
  llvm::SmallVector<std::pair<const Atom *, int64_t>, 2> Witness;
};

struct AlignmentQuestion {
  const Poly *Address;
  int64_t Align;
  Guard Path;
  /// An address to treat as aligned: whatever the compiler chose for it, an odd
  /// offset from a variable can only be right by luck.
  Atom *AlignedBase = nullptr;
  /// Atoms from this id on may depend on the iteration of an enclosing loop.
  unsigned Since = ~0U;
};

/// Indices take every value that the path certainly allows. Unknown quantities
/// take no particular value, so they prove nothing.
std::optional<Misalignment> findMisalignment(const AlignmentQuestion &Question,
                                             Algebra &Math);

} // namespace cuptr::engine
