// Remembers the flags that the analysis knew and then lost sight of.
//
// A flag often says what kind a pointer is, or whether there is one. If a call
// that was not followed wipes out the flag and leaves the pointer, the branch
// for the other kind seems possible. Nothing shows that the flag ever changed,
// so a mistake that needs the change is no finding.
#pragma once

#include "checker/engine/Values.h"

#include "llvm/ADT/MapVector.h"

namespace cuptr::engine {

class Flags {
public:
  explicit Flags(Values &Make) : Make(Make) {}

  void noteWrite(const Target &At, int64_t Offset, const Value *V, Scalar Type);
  /// The bytes in Offsets were certainly meant to be written, or else only
  /// within reach of unknown code.
  void noteLoss(const Region *In, Range Offsets, bool Meant);
  /// Returns what to use for Loaded, which is then never opaque if it is a lost
  /// flag.
  const Value *noteRead(const Pointer &From, const Value *Loaded, TypeRef Type);

  /// Whether Path needs a flag to have changed that was still known when
  /// Memory came to be.
  bool needsUnseenChange(Guard Path, const Region &Memory);

private:
  struct Known {
    int64_t Offset, Number;
    Guard When;
    unsigned LostAt = 0; ///< On the scale of symbol ids.
  };
  struct Lost {
    int64_t Number;
    unsigned At;
    bool IsPlainInteger; ///< It may as well be a count.
  };

  Values &Make;
  llvm::DenseMap<const Region *, llvm::SmallVector<Known, 2>> Constants;
  llvm::MapVector<const Value *, Lost> Reads;
};

} // namespace cuptr::engine
