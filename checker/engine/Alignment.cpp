#include "checker/engine/Alignment.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {
namespace {

/// Remainders repeat soon, and guards that exclude the first values are rare.
constexpr int64_t ValuesPerIndex = 34;

using Assignment = SmallVector<std::pair<const Symbol *, int64_t>, 2>;

class WitnessSearch {
public:
  WitnessSearch(const AlignmentQuestion &Question, Algebra &Math)
      : Question(Question), Math(Math), Since(Question.Since) {
    Question.Address->forEachSymbol([&](Symbol *Sym) {
      if (Sym->Kind == Symbol::Index && !is_contained(Indices, Sym)) {
        Indices.push_back(Sym);
        Since = std::min(Since, Sym->Id);
      }
    });
  }

  std::optional<Misalignment> run();

private:
  const Poly *evaluate(const Poly *P, const Assignment &Values, bool AsAddress);
  bool allows(Guard G, const Assignment &Values, DenseMap<Guard, bool> &Done);
  std::optional<Misalignment> check(const Assignment &Values);
  bool isDependent(const Symbol *Sym) const {
    return Sym == Question.AlignedBase ||
           (!Sym->Uniform && Sym->Id >= Since && Sym->Kind != Symbol::Index);
  }

  const AlignmentQuestion &Question;
  Algebra &Math;
  unsigned Since;
  SmallVector<Symbol *, 4> Indices;
  const Poly *FirstAddress = nullptr;
};

/// Indices that Values does not list are zero.
const Poly *WitnessSearch::evaluate(const Poly *P, const Assignment &Values,
                                    bool AsAddress) {
  return Math.substitute(P, [&](Symbol *Sym) -> const Poly * {
    if (AsAddress && Sym == Question.AlignedBase)
      return Math.constant(0);
    for (auto [Index, Value] : Values)
      if (Index == Sym)
        return Math.constant(Value);
    return is_contained(Indices, Sym) ? Math.constant(0) : nullptr;
  });
}

/// Whether some thread with these indices certainly gets past G.
bool WitnessSearch::allows(Guard G, const Assignment &Values,
                           DenseMap<Guard, bool> &Done) {
  if (G->Level == 0)
    return G == Always;
  if (auto Known = Done.find(G); Known != Done.end())
    return Known->second;
  bool UsesIndices = false, Dependent = false;
  G->Subject->forEachSymbol(
      [&](Symbol *Sym) { UsesIndices |= is_contained(Indices, Sym); });
  const Poly *Subject =
      UsesIndices ? evaluate(G->Subject, Values, false) : G->Subject;
  Subject->forEachSymbol([&](Symbol *Sym) { Dependent |= isDependent(Sym); });
  // `i < n` is a bounds check that some n passes. `i % n == 0` selects threads.
  if (UsesIndices && !Subject->isConstant())
    Dependent |=
        G->Edges.size() > 2 || any_of(G->Subject->Terms, [&](const Term &T) {
          bool Selects = false;
          if (T.Sym->Kind == Symbol::Derived && T.Sym->Op != Operation::Mul &&
              !evaluate(T.Sym->Alone, Values, false)->isConstant())
            T.Sym->Alone->forEachSymbol(
                [&](Symbol *Sym) { Selects |= is_contained(Indices, Sym); });
          return Selects;
        });
  bool Some = false, All = true;
  int64_t From = Range::Min;
  for (const Edge &E : G->Edges) {
    if (!Subject->Bounds.meet({From, E.UpTo}).isEmpty()) {
      const bool Allowed = allows(E.Next, Values, Done);
      Some |= Allowed;
      All &= Allowed;
    }
    From = E.UpTo + (E.UpTo != Range::Max);
  }
  return Done[G] = Dependent ? All : Some;
}

std::optional<Misalignment> WitnessSearch::check(const Assignment &Values) {
  const int64_t Align = Question.Align;
  auto RemainderOf = [&](const Poly *P) {
    return P->Pattern.fixesRemainderBy(Align)
               ? floorMod(P->Pattern.Residue, Align)
               : 0;
  };
  const Poly *Address = evaluate(Question.Address, Values, true);
  Misalignment Found{RemainderOf(Address), 0, Values};
  if (const Poly *Step =
          FirstAddress ? Math.subtract(Address, FirstAddress) : nullptr;
      !Found.Remainder && Step && Step->isConstant() && RemainderOf(Step))
    Found.Step = Step->Constant;
  const bool IsBad = Found.Remainder || Found.Step;
  if (DenseMap<Guard, bool> Done;
      (!IsBad && FirstAddress) || !allows(Question.Path, Values, Done))
    return std::nullopt;
  if (IsBad)
    return Found;
  FirstAddress = Address;
  return std::nullopt;
}

std::optional<Misalignment> WitnessSearch::run() {
  if (std::optional<Misalignment> Found = check({}))
    return Found;
  for (const Symbol *Index : Indices)
    for (int64_t Value = 1; Value < ValuesPerIndex && Value <= Index->Bounds.Hi;
         ++Value)
      if (std::optional<Misalignment> Found = check({{Index, Value}}))
        return Found;
  // Kernels give different work to their later warps.
  for (const Symbol *Index : Indices)
    for (int64_t Start = 64; !FirstAddress && Start <= 512; Start *= 2)
      for (int64_t Value = Start;
           Value < Start + ValuesPerIndex && Value <= Index->Bounds.Hi; ++Value)
        if (std::optional<Misalignment> Found = check({{Index, Value}}))
          return Found;
  // A stencil's guard excludes the first row and the first column at once.
  for (const Symbol *First : Indices)
    for (const Symbol *Second : Indices)
      for (int64_t Value = 1; Value <= 2; ++Value)
        if (First != Second && First->Bounds.Hi >= 1 &&
            Second->Bounds.Hi >= Value)
          if (std::optional<Misalignment> Found =
                  check({{First, 1}, {Second, Value}}))
            return Found;
  return std::nullopt;
}

} // namespace

std::optional<Misalignment> findMisalignment(const AlignmentQuestion &Question,
                                             Algebra &Math) {
  const Congruence Known = Question.Address->Pattern;
  if (Known.fixesRemainderBy(Question.Align) &&
      Known.Residue % Question.Align == 0)
    return std::nullopt;
  return WitnessSearch(Question, Math).run();
}

} // namespace cuptr::engine
