// Reads and changes the state of one path.
#pragma once

#include "checker/engine/state/Pointer.h"
#include "checker/engine/state/State.h"

namespace cuptr::engine {

/// Hears of each change to memory, even to bytes that are not tracked.
class WriteWatcher {
public:
  virtual void noteWrite(State &S, const Target &T, int64_t Bytes) = 0;

protected:
  ~WriteWatcher() = default;
};

class Memory {
public:
  explicit Memory(Values &Make) : Make(Make) {}

  WriteWatcher *Watcher = nullptr;

  /// Stretches visited so far, which budgets take into account.
  uint64_t Work = 0;

  // Statuses.cpp
  Pointer resolve(const State &S, const Value *V);
  /// A copy of R's status, which takes the place of the one in S.
  Status &change(State &S, const Region &R);
  void release(State &S, const Region &R, Guard When, Site At = {},
               llvm::StringRef By = "");
  /// Kernels may be able to use R, on the part of the path where When holds.
  void mayRegister(State &S, const Region &R, Guard When, const Loss *Why);
  /// R's contents may change unseen from here on, as may all that they lead to.
  void escape(State &S, const Region &R, const Loss *Why);
  /// Lets the regions that wait in Values::Escaping escape.
  void settle(State &S) {
    if (!Make.Escaping.empty())
      drain(S);
  }

  // Memory.cpp
  /// Supplies a pointer that memory knows nothing about, or null for a plain
  /// unknown.
  using Fallback = llvm::function_ref<const Value *(const Loss *)>;
  const Value *load(State &S, const Pointer &From, Scalar Type,
                    Fallback Guess = nullptr);
  const Value *load(State &S, const Value *From, Scalar Type) {
    return load(S, resolve(S, From), Type);
  }
  void store(State &S, const Pointer &To, const Value *V, Scalar Type);
  void store(State &S, const Value *To, const Value *V, Scalar Type) {
    store(S, resolve(S, To), V, Type);
  }
  void forEachValue(const State &S, const Target &At, int64_t Bytes,
                    llvm::function_ref<void(const Value *)> Visit);
  /// What covers this offset, if nothing can have changed it unseen.
  std::optional<Stretch> stretchAt(const State &S, const Target &At);
  const Contents &view(const State &S, const Region &R);
  void discard(State &S, const Region &R);
  /// Makes what R holds in S the contents that it starts with in every state.
  void setInitial(const Region &R, const State &S);

  // Ranges.cpp
  /// Copies Bytes, if known, and never more than Limit. Move joins the history
  /// of the pointers that are copied.
  void copy(State &S, const Pointer &To, const Pointer &From, const Poly *Bytes,
            int64_t Limit = ToEnd, const Step *Move = nullptr);
  void zero(State &S, const Pointer &To, const Poly *Bytes,
            int64_t Limit = ToEnd);
  /// Whether code set out to write some bytes, or merely had them within reach.
  enum class Intent : uint8_t { Meant, Reachable };
  /// Up to Bytes may have been overwritten.
  void forget(State &S, const Pointer &To, int64_t Bytes,
              const Loss *Why = nullptr);
  void forget(State &S, const Target &T, int64_t Bytes,
              const Loss *Why = nullptr, Intent How = Intent::Meant);
  /// Unknown code may have changed all that can be reached from V. It left the
  /// first level alone if ReadOnly. Visit sees each region.
  void
  forgetReachable(State &S, const Value *V, int64_t Bytes, bool ReadOnly,
                  const Loss *Why = nullptr,
                  llvm::function_ref<void(const Region &)> Visit = nullptr);

  // Merge.cpp
  /// Joins From into Into. On the device, other threads write too, so memory
  /// that they share keeps only what both paths agree on.
  void merge(State &Into, const State &From, Side Runs);
  /// Combines two values of one location; the type is that of the scalar.
  using Joiner =
      llvm::function_ref<const Value *(const Value *, const Value *, Scalar)>;
  /// Widens Head to cover Next. Regions born from Fresh on belong to a single
  /// iteration. Returns whether anything other than values had to change.
  bool widen(State &Head, const State &Next, unsigned Fresh, Joiner Join);
  /// Exit leaves a widened pass that led from Head to Next. This adds what the
  /// iterations before it may have written, released and waited for.
  void absorbIterations(State &Exit, const State &Head, const State &Next);

private:
  void noteWrite(State &S, const Target &T, int64_t Bytes) {
    if (Watcher)
      Watcher->noteWrite(S, T, Bytes);
  }
  void drain(State &S);
  void classify(const State &S, Target &T);
  const ContentsPtr &initial(const Region &R, const Runtime &Process);
  Contents &edit(State &S, const Region &R);
  Stretch unknownBytes(int64_t Begin, unsigned Born, const Loss *Why);
  static bool isTracked(const State &S, const Target &T);
  const Value *read(const Contents &C, int64_t Offset, Scalar Type,
                    Fallback Guess);
  const Value *readUnknown(const Stretch &Bytes, int64_t Offset, Scalar Type,
                           Fallback Guess);
  const Value *readEscaped(const State &S, const Target &T, Scalar Type,
                           Fallback Guess);
  const Value *absentPointer(const Region &Holder, int64_t Offset, Space Kind);
  const Value *unknownValue(Scalar Type, bool Uniform, const Loss *Why,
                            Fallback Guess);
  void write(State &S, const Target &T, const Value *V, Scalar Type);
  void writeEscaped(State &S, const Target &T, const Value *V, Scalar Type);
  void overwrite(State &S, const Target &T, int64_t Bytes,
                 llvm::ArrayRef<Stretch> With);
  /// Runs Change for each target, on the part of the path where it applies.
  void forEachTarget(State &S, const Pointer &P,
                     llvm::function_ref<void(State &, const Target &)> Change);

  // Indexed.cpp
  const Value *readIndexed(State &S, const Target &T, Scalar Type,
                           Fallback Guess);
  const Value *readCandidates(const Contents &C, const Target &T, Scalar Type);
  void writeIndexed(State &S, const Target &T, const Value *V, Scalar Type);
  Stretch withColumn(const Stretch &Old, const Column &New);

  void wipe(Contents &C, int64_t Begin, int64_t End, Stretch With, Intent How);
  void copy(State &S, const Target &To, const Target &From, const Poly *Bytes,
            int64_t Limit, const Step *Move);
  Stretch joinBytes(const Stretch &A, const Stretch &B);
  ContentsPtr join(const Contents &A, const Contents &B, Joiner Join,
                   bool &BytesChanged);
  bool widenStatuses(State &Head, const State &Next, unsigned Fresh);

  Values &Make;
  std::vector<unsigned> GenerationBorn{0};
  /// What regions start with, and what globals hold once they are disturbed.
  llvm::DenseMap<const Region *, ContentsPtr> Initial, Disturbed;
  /// Unknown bytes, once read: by generation, source offset and size.
  llvm::DenseMap<std::tuple<unsigned, int64_t, int64_t>, const Value *> Seen;
  llvm::DenseMap<std::tuple<const Region *, int64_t, Space>, const Value *>
      Absent;
};

} // namespace cuptr::engine
