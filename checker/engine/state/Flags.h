// Remembers the flags that the analysis lost sight of.
//
// A flag often says what kind a pointer is, or whether there is one. If a call
// that was not followed wipes out the flag and leaves the pointer, the branch
// for the other kind seems possible. Nothing shows that it is, so a mistake
// there is no finding.
#pragma once

#include "checker/engine/state/Values.h"

#include "llvm/ADT/MapVector.h"

namespace cuptr::engine {

class Flags {
public:
  explicit Flags(Values &Make) : Make(Make) {}

  void noteWrite(const Target &At, int64_t Offset, const Value *V, Scalar Type);
  /// The bytes in Offsets were meant to be written, or else only within reach
  /// of unknown code.
  void noteLoss(const Region *In, Range Offsets, bool Meant);
  /// A call was not followed, though its code is known.
  void noteSkippedCall() { LatestSkip = Make.Math.now(); }
  /// Returns what to use for Loaded: a lost flag is never opaque.
  const Value *noteRead(const Pointer &From, const Value *Loaded, TypeRef Type);

  /// Whether Path may be possible only because a flag was lost after Memory
  /// came to be.
  bool castDoubtOn(Guard Path, const Region &Memory);

private:
  struct Flag {
    /// Nothing if it was the way to the flag that was lost.
    std::optional<int64_t> Former;
    Guard When = Always; ///< Where it had that value.
    unsigned LostAt = 0; ///< On the scale of symbol ids.
    bool MayBeCount = false;
  };

  std::optional<Flag> lostFlagAt(const Target &At, const Value *Loaded,
                                 bool MayBeCount) const;
  bool needsChange(Guard Path, const Value *Read, const Flag &Lost);

  Values &Make;
  /// By region and offset, the latest constant that was written.
  llvm::DenseMap<const Region *, llvm::SmallVector<std::pair<int64_t, Flag>, 2>>
      Written;
  llvm::MapVector<const Value *, Flag> Reads;
  unsigned LatestSkip = 0;
};

} // namespace cuptr::engine
