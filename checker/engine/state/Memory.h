// Reads, writes and copies, in the state of one path.
#pragma once

#include "checker/engine/state/Flags.h"
#include "checker/engine/state/Heap.h"

namespace cuptr::engine {

struct State {
  Guard Path = Always;
  Heap Regions;
  /// The running function's locals: a value, or for one in memory its address.
  /// Null while the local is not alive.
  llvm::SmallVector<const Value *, 8> Slots;
};

/// A length that runs to the end of the region.
constexpr int64_t ToEnd = Range::Max;

class Memory {
public:
  explicit Memory(Values &Make) : Modes(Make), Make(Make) {}

  Flags Modes;

  /// Supplies a pointer that memory knows nothing about, or null for a plain
  /// unknown.
  using Fallback = llvm::function_ref<const Value *()>;
  const Value *load(State &S, const Pointer &From, Scalar Type,
                    Fallback Guess = nullptr);
  const Value *load(State &S, const Value *From, Scalar Type) {
    return load(S, Make.resolve(From, S.Path), Type);
  }
  void store(State &S, const Pointer &To, const Value *V, Scalar Type);
  void store(State &S, const Value *To, const Value *V, Scalar Type) {
    store(S, Make.resolve(To, S.Path), V, Type);
  }
  /// Copies Bytes, if known, and never more than Limit. Move joins the history
  /// of the pointers that are copied.
  void copy(State &S, const Pointer &To, const Pointer &From, const Poly *Bytes,
            int64_t Limit = ToEnd, const Step *Move = nullptr);
  void zero(State &S, const Pointer &To, const Poly *Bytes,
            int64_t Limit = ToEnd);
  /// Up to Bytes may have been overwritten.
  void forget(State &S, const Pointer &To, int64_t Bytes);
  /// Unknown code may have changed all that can be reached from V. It left the
  /// first level alone if ReadOnly. Visit sees each region.
  void forgetReachable(State &S, const Value *V, int64_t Bytes, bool ReadOnly,
                       llvm::function_ref<void(Region &)> Visit = nullptr);
  void forEachValue(const State &S, const Target &At, int64_t Bytes,
                    llvm::function_ref<void(const Value *)> Visit);
  /// What covers this offset, if nothing can have changed it unseen.
  std::optional<Stretch> stretchAt(const State &S, const Target &At);

  /// Stretches visited so far, which budgets take into account.
  uint64_t Work = 0;

  void discard(State &S, const Region *R);
  /// Makes what R holds in S the contents that it starts with in every state.
  void setInitial(Region *R, const State &S);

  // Merge.cpp
  /// Joins From into Into. On the device, other threads write too, so memory
  /// that they share keeps only what both paths agree on.
  void merge(State &Into, const State &From, Side Runs);
  /// Combines two values of one location; the type is that of the scalar.
  using Joiner =
      llvm::function_ref<const Value *(const Value *, const Value *, Scalar)>;
  /// Widens Head to cover Next. Regions born from Fresh on belong to a single
  /// iteration. Returns whether stretches other than values had to change.
  bool widen(State &Head, const State &Next, unsigned Fresh, Joiner Join);

private:
  const Contents &view(const State &S, Region *R);
  const ContentsPtr &initial(Region *R);
  Contents &edit(State &S, Region *R);
  Stretch unknownBytes(int64_t Begin, unsigned Born);
  bool isTracked(const Target &T) const;
  const Value *read(const Contents &C, int64_t Offset, Scalar Type,
                    Fallback Guess);
  const Value *readIndexed(State &S, const Target &T, Scalar Type,
                           Fallback Guess);
  const Value *readCandidates(const Contents &C, const Target &T, Scalar Type);
  const Value *absentPointer(Region *Holder, int64_t Offset, Space Kind);
  const Value *unknownValue(Scalar Type, bool Uniform, Fallback Guess);
  void write(State &S, const Target &T, const Value *V, Scalar Type);
  void writeIndexed(State &S, const Target &T, const Value *V, Scalar Type);
  void overwrite(State &S, const Target &T, int64_t Bytes,
                 llvm::ArrayRef<Stretch> With);
  void forget(State &S, const Target &T, int64_t Bytes, bool Meant = true);
  void copy(State &S, const Target &To, const Target &From, const Poly *Bytes,
            int64_t Limit, const Step *Move);
  /// Runs Change for each target, on the part of the path where it applies.
  void forEachTarget(State &S, const Pointer &P,
                     llvm::function_ref<void(State &, const Target &)> Change);
  Stretch withColumn(const Stretch &Old, const Column &New);
  Stretch joinBytes(const Stretch &A, const Stretch &B);
  ContentsPtr join(const Contents &A, const Contents &B, Joiner Join,
                   bool &BytesChanged);

  Values &Make;
  std::vector<unsigned> GenerationBorn{0};
  llvm::DenseMap<const Region *, ContentsPtr> Initial;
  /// Unknown bytes, once read: by generation, source offset and size.
  llvm::DenseMap<std::tuple<unsigned, int64_t, int64_t>, const Value *> Seen;
  llvm::DenseMap<std::tuple<const Region *, int64_t, Space>, const Value *>
      Absent;
};

} // namespace cuptr::engine
