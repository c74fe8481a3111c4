// Chooses the probes for a claim, and where each goes.
#pragma once

#include "checker/finding/Claim.h"
#include "checker/frontend/parse/Parse.h"
#include "runtime-validation/rewriter/Insertion.h"

#include "llvm/ADT/ArrayRef.h"
#include <set>

namespace cuptr::validation {

/// A claim on its way into the source. Its anchors may be in several units.
struct Placement {
  unsigned Id = 0;
  Claim Of;
  std::vector<Insertion> Insertions;
  bool HasEvent = false, HasRelated = false;
  /// Indices into the claim's lists.
  std::set<size_t> Launches, Declarations;

  std::set<std::string> units() const;
  /// Why the probes so far do not suffice, or nothing.
  std::string obstacle() const;
};

/// Parses the unit, and adds the probes that belong in it. Returns the files
/// that it includes, apart from the toolkit's and the system's.
std::set<std::string> placeProbes(const frontend::CompileJob &Unit,
                                  frontend::ParseOptions Options,
                                  llvm::ArrayRef<Placement *> Claims);

} // namespace cuptr::validation
