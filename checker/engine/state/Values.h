// Abstract values, and the factory that owns them for the length of one run.
#pragma once

#include "checker/engine/state/Region.h"

#include "llvm/Support/StringSaver.h"

namespace cuptr::engine {

constexpr int64_t HighestAddress = int64_t{1} << 56;

/// One move of a pointer. Values share their histories.
struct Step {
  enum Move : uint8_t {
    Named,
    Passed,
    Defaulted,
    Returned,
    Launched,
    Copied,
    Cast
  };

  const Step *Previous = nullptr;
  Move Kind = Passed;
  Site At;
  llvm::StringRef Name;   ///< A function, or the type of a cast.
  llvm::StringRef Detail; ///< A parameter.
  uint32_t Align = 1;     ///< What a cast promises.
};

struct Alternative {
  Guard When;
  const Poly *Number;
  const Step *History = nullptr;
};

/// What a scalar may be. With no alternatives it is opaque: unknown, and not
/// even equal to itself.
struct Value {
  llvm::ArrayRef<Alternative> Alternatives;

  bool isOpaque() const { return Alternatives.empty(); }
  /// Its polynomial, if there is just one.
  const Poly *only() const {
    return Alternatives.size() == 1 ? Alternatives[0].Number : nullptr;
  }
  std::optional<int64_t> exactValue() const {
    return only() ? only()->exactValue() : std::nullopt;
  }
  bool holdsPointer() const;
  /// Equality, histories aside.
  bool sameAs(const Value *Other) const;
};

/// One thing that a pointer may be on the current path.
struct Target {
  Region *Base = nullptr; ///< Null for an address of unknown descent.
  const Poly *Address = nullptr;
  const Poly *Offset = nullptr;
  const Step *History = nullptr;
  Guard When = Always; ///< Includes the path.
  /// Unknown where the region may be registered, or was reported already.
  Space Memory = Space::Unknown;
  bool Released = false; ///< Certainly.

  bool isAbsent() const {
    return Memory == Space::Null || Memory == Space::Unset;
  }
};

struct Pointer {
  llvm::SmallVector<Target, 1> Targets;

  /// A bad target, provided that every target is bad, null and unset aside.
  const Target *bad(llvm::function_ref<bool(const Target &)> IsBad) const;
  const Target *in(Space Memory) const {
    return bad([&](const Target &T) { return T.Memory == Memory; });
  }
  /// A null or unset target, provided that there is no other kind.
  const Target *absent() const;
  /// The one region pointed into, null and unset aside.
  const Target *single() const;
};

class Values {
public:
  Values() : Logic(Math) {}

  Algebra Math;
  Guards Logic;

  static const Value *opaque();
  const Value *of(const Poly *Number, const Step *History = nullptr);
  const Value *constant(int64_t Number) { return of(Math.constant(Number)); }
  const Value *boolean(Guard Condition);
  const Value *unknown(Scalar Type, bool Uniform = false);
  const Value *addressOf(const Region *R) { return of(R->Address->Alone); }
  /// Joins equal alternatives, and gives up precision if too many remain.
  const Value *choice(llvm::SmallVectorImpl<Alternative> &Alternatives);
  /// What is A under WhenA and B under WhenB.
  const Value *merge(const Value *A, Guard WhenA, const Value *B, Guard WhenB);
  /// V without the alternatives that Path excludes.
  const Value *restrict(const Value *V, Guard Path);
  /// An unknown that covers all of these. For pointers into alike regions, it
  /// is a pointer to a stand-in.
  const Value *blur(llvm::ArrayRef<Alternative> Alternatives);
  /// The region that all of these resemble, null and unset aside.
  Region *commonKind(llvm::ArrayRef<Alternative> Alternatives);
  const Value *offset(const Value *V, const Poly *Bytes);
  const Value *offset(const Value *V, int64_t Bytes) {
    return Bytes ? offset(V, Math.constant(Bytes)) : V;
  }
  /// Applies Combine to each pair of alternatives that can occur together.
  const Value *
  combine(const Value *A, const Value *B, Guard Path,
          llvm::function_ref<const Poly *(const Poly *, const Poly *)> Combine);
  Guard test(const Value *A, const Value *B,
             llvm::function_ref<Guard(const Poly *, const Poly *)> Holds);
  Guard isTrue(const Value *V);
  /// V with Move added to the history of each pointer in it.
  const Value *moved(const Value *V, Step Move);

  Region *newRegion(Region Description, uint32_t Align = 1);
  Region *regionOf(const Poly *Address);
  Pointer resolve(const Value *V, Guard Path);
  /// Notes that these pointers can no longer be followed.
  void lose(const Value *V);
  unsigned regionCount() const { return Regions.size(); }
  llvm::ArrayRef<Region *> regions() const { return Regions; }
  /// Pageable regions with a lower id may have been registered unseen.
  unsigned RegisteredBelow = 0;

  /// Changes a region such that `rollBack` can undo it.
  Region &change(Region *R);
  size_t mark() const { return Undo.size(); }
  void rollBack(size_t Mark);

  template <typename T> const T *keep(const T &Item) {
    return new (Arena) T(Item);
  }
  template <typename T> llvm::ArrayRef<T> keep(llvm::ArrayRef<T> Items) {
    return Items.copy(Arena);
  }
  llvm::StringRef keepText(const llvm::Twine &Text) {
    return llvm::StringSaver(Arena).save(Text);
  }

private:
  struct Saved {
    Region *Changed;
    Guard ReleasedWhen;
    bool Reported;
  };

  llvm::BumpPtrAllocator Arena;
  std::vector<Region *> Regions;
  std::vector<Saved> Undo;
};

} // namespace cuptr::engine
