// Integers as small polynomials over atoms. A pointer is such an integer
// too: the atom for its region's address, plus an offset.
#pragma once

#include "checker/engine/numeric/Interned.h"
#include "checker/engine/numeric/Numbers.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <string>

namespace cuptr::engine {

struct Loss;
struct Poly;
struct Region;

enum class Operation : uint8_t {
  Mul,
  FloorDiv,
  FloorMod,
  Div, ///< Rounds towards zero.
  Rem,
  Shl,
  And,
  Or,
  Xor,
  Min,
  Max
};

/// What a Box last made of a node, and which Box that was.
template <typename T> struct Evaluation {
  uint64_t By = 0;
  T Result{};
};

struct Atom {
  enum Role : uint8_t {
    Unknown, ///< Takes no particular value in its range.
    Index, ///< Takes every value in its range: a thread index or loop counter.
    Address, ///< Where a region starts.
    Derived  ///< An operation that a polynomial cannot express.
  };

  Role Kind = Unknown;
  Operation Op = Operation::Mul;
  /// An Unknown or Address that cannot depend on any Index.
  bool Uniform = false;
  /// An Address that is not null and that no other such Address overlaps.
  bool Distinct = false;
  unsigned Id = 0;     ///< Grows with time.
  unsigned Newest = 0; ///< The latest underived atom that this one mentions.
  /// When its value came to be, on the scale of ids. Memory may be read long
  /// after.
  unsigned Born = 0;
  Range Bounds;
  Congruence Pattern;
  const Poly *Left = nullptr, *Right = nullptr;
  const Poly *Alone = nullptr;    ///< The polynomial that is just this atom.
  const Region *Target = nullptr; ///< For an Address; created on first use.
  const Loss *Why = nullptr;      ///< For an Address that is unknown.
  llvm::StringRef Name;           ///< An Index's, or the first variable's.
  /// What the program takes for an Unknown unless it is told otherwise, or 0.
  int64_t Supplied = 0;
  mutable Evaluation<Range> Latest;
};

struct Term {
  Atom *Sym;
  int64_t Factor;

  bool operator==(const Term &) const = default;
};

/// Interned: equal polynomials are the same object.
struct Poly {
  int64_t Constant = 0;
  llvm::ArrayRef<Term> Terms; ///< By atom id.
  Range Bounds;
  Congruence Pattern;
  unsigned Newest = 0;
  mutable Evaluation<Range> Latest;

  bool sameAs(const Poly &Other) const {
    return Constant == Other.Constant && Terms == Other.Terms;
  }
  bool isConstant() const { return Terms.empty(); }
  std::optional<int64_t> exactValue() const {
    return Bounds.isExact() ? std::optional(Bounds.Lo) : std::nullopt;
  }
  /// The address that this is an offset from, if there is exactly one.
  Atom *base() const;
  /// Visits the underived atoms that this mentions.
  void forEachAtom(llvm::function_ref<void(Atom *)> Visit) const;
};

/// Creates and combines polynomials. Symbolic arithmetic is taken not to
/// overflow; arithmetic on constants wraps at 64 bits.
class Algebra {
public:
  const Poly *constant(int64_t Value);
  Atom *newAtom(Atom::Role Kind, Range Bounds = {}, Congruence Pattern = {});
  const Poly *unknown(Range Bounds = {}, Congruence Pattern = {}) {
    return newAtom(Atom::Unknown, Bounds, Pattern)->Alone;
  }
  /// The id that the next atom will have.
  unsigned now() const { return NextId; }
  /// Sets Atom::Supplied.
  void supply(Atom *Sym, int64_t Value) {
    Sym->Supplied = Value;
    HasSupplied |= Value != 0;
  }
  bool hasSupplied() const { return HasSupplied; }

  /// A + B * Factor.
  const Poly *add(const Poly *A, const Poly *B, int64_t Factor = 1);
  const Poly *add(const Poly *A, int64_t B);
  const Poly *subtract(const Poly *A, const Poly *B) { return add(A, B, -1); }
  const Poly *scale(const Poly *A, int64_t Factor) {
    return add(constant(0), A, Factor);
  }
  const Poly *apply(Operation Op, const Poly *A, const Poly *B);
  const Poly *make(int64_t Constant, llvm::ArrayRef<Term> Terms);

  /// Replaces each underived atom for which Replacement is not null.
  const Poly *substitute(const Poly *P,
                         llvm::function_ref<const Poly *(Atom *)> Replacement);

private:
  const Poly *multiply(const Poly *A, const Poly *B);
  const Poly *multiply(Atom *A, Atom *B);
  const Poly *divide(Operation Op, const Poly *A, int64_t Divisor);
  const Poly *remainder(Operation Op, const Poly *A, int64_t Divisor);
  const Poly *mask(const Poly *A, int64_t Bits);
  const Poly *bitwise(Operation Op, const Poly *A, const Poly *B);
  const Poly *extreme(Operation Op, const Poly *A, const Poly *B);
  const Poly *derive(Operation Op, const Poly *A, const Poly *B,
                     Range Bounds = {}, Congruence Pattern = {});

  NodeArena Arena;
  Interned<Poly> Polys;
  llvm::DenseMap<std::tuple<uint8_t, const Poly *, const Poly *>, Atom *>
      Derivations;
  std::array<const Poly *, 257> SmallConstants{};
  unsigned NextId = 1;
  bool HasSupplied = false;
};

} // namespace cuptr::engine
