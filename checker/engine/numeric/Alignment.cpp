#include "checker/engine/numeric/Alignment.h"

#include "checker/engine/base/Budgets.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {
namespace {

/// Remainders repeat soon, and guards that exclude the first values are rare.
constexpr int64_t Steps[] = {0, 1, 2, 3, 4, 7, 15, 31};

using Assignment = SmallVector<std::pair<const Atom *, int64_t>, 2>;

class WitnessSearch {
public:
  WitnessSearch(const AlignmentQuestion &Question, Algebra &Math)
      : Question(Question), Math(Math), Since(Question.Since) {
    Question.Address->forEachAtom([&](Atom *Sym) {
      if (Sym->Kind == Atom::Index && !is_contained(Indices, Sym)) {
        Indices.push_back(Sym);
        Since = std::min(Since, Sym->Id);
      }
    });
  }

  std::optional<Misalignment> run();

private:
  const Poly *evaluate(const Poly *P, const Assignment &Values, bool AsAddress);
  bool allows(Guard G, const Assignment &Values, DenseMap<Guard, bool> &Done);
  bool allows(const Assignment &Values);
  int64_t remainderOf(const Poly *P) const;
  std::optional<Misalignment> check(const Assignment &Values);
  bool isDependent(const Atom *Sym) const {
    return Sym == Question.AlignedBase ||
           (!Sym->Uniform && Sym->Id >= Since && Sym->Kind != Atom::Index);
  }

  const AlignmentQuestion &Question;
  Algebra &Math;
  unsigned Since;
  SmallVector<Atom *, 4> Indices;
  /// The address without the terms that are multiples of the alignment.
  const Poly *Relevant = nullptr;
  unsigned Refusals = 0;
};

/// Indices that Values does not list are zero.
const Poly *WitnessSearch::evaluate(const Poly *P, const Assignment &Values,
                                    bool AsAddress) {
  return Math.substitute(P, [&](Atom *Sym) -> const Poly * {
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
  G->Subject->forEachAtom(
      [&](Atom *Sym) { UsesIndices |= is_contained(Indices, Sym); });
  const Poly *Subject =
      UsesIndices ? evaluate(G->Subject, Values, false) : G->Subject;
  Subject->forEachAtom([&](Atom *Sym) { Dependent |= isDependent(Sym); });
  // `i < n` is a bounds check that some n passes. `i % n == 0` selects threads.
  if (UsesIndices && !Subject->isConstant())
    Dependent |=
        G->Edges.size() > 2 || any_of(G->Subject->Terms, [&](const Term &T) {
          bool Selects = false;
          if (T.Sym->Kind == Atom::Derived && T.Sym->Op != Operation::Mul &&
              !evaluate(T.Sym->Alone, Values, false)->isConstant())
            T.Sym->Alone->forEachAtom(
                [&](Atom *Sym) { Selects |= is_contained(Indices, Sym); });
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

bool WitnessSearch::allows(const Assignment &Values) {
  DenseMap<Guard, bool> Done;
  const bool Allowed = allows(Question.Path, Values, Done);
  Refusals += !Allowed;
  return Allowed;
}

int64_t WitnessSearch::remainderOf(const Poly *P) const {
  return P->Pattern.fixesRemainderBy(Question.Align)
             ? floorMod(P->Pattern.Residue, Question.Align)
             : 0;
}

std::optional<Misalignment> WitnessSearch::check(const Assignment &Values) {
  const Poly *Address = evaluate(Relevant, Values, true);
  if (const int64_t Remainder = remainderOf(Address))
    return allows(Values) ? std::optional(Misalignment{Remainder, 0, Values})
                          : std::nullopt;
  if (Values.empty() || Address->Pattern.fixesRemainderBy(Question.Align))
    return std::nullopt;
  // Whatever the unknown base is, it cannot suit both of two such neighbours.
  Assignment Neighbour = Values;
  --Neighbour.back().second;
  const Poly *Step =
      Math.subtract(Address, evaluate(Relevant, Neighbour, true));
  if (!Step->isConstant() || !remainderOf(Step) || !allows(Values) ||
      !allows(Neighbour))
    return std::nullopt;
  const Poly *Whole =
      Math.subtract(evaluate(Question.Address, Values, true),
                    evaluate(Question.Address, Neighbour, true));
  return Misalignment{0, Whole->exactValue().value_or(Step->Constant), Values};
}

std::optional<Misalignment> WitnessSearch::run() {
  SmallVector<Term, 4> Terms;
  copy_if(
      Question.Address->Terms, std::back_inserter(Terms), [&](const Term &T) {
        const Congruence Part = T.Sym->Pattern * Congruence::exactly(T.Factor);
        return !Part.fixesRemainderBy(Question.Align) ||
               Part.Residue % Question.Align != 0;
      });
  Relevant = Math.make(Question.Address->Constant, Terms);
  SmallVector<const Atom *, 4> Varying;
  Relevant->forEachAtom([&](Atom *Sym) {
    if (Sym->Kind == Atom::Index && !is_contained(Varying, Sym))
      Varying.push_back(Sym);
  });
  // Where every thread would be misaligned, it does not matter which get here.
  if (Varying.empty()) {
    Indices.clear();
    Since = Question.Since;
  }
  if (std::optional<Misalignment> Found = check({}))
    return Found;
  // If the first threads are turned away, later warps may have other work.
  for (const Atom *Index :
       Refusals ? ArrayRef<const Atom *>(Indices.data(), Indices.size())
                : Varying)
    for (const int64_t Start : {1, 64, 128, 256, 512}) {
      Refusals = 0;
      for (const int64_t Step : Steps)
        if (Start + Step <= Index->Bounds.Hi &&
            Refusals < budget::WitnessRefusals)
          if (std::optional<Misalignment> Found =
                  check({{Index, Start + Step}}))
            return Found;
      if (!Refusals || Index->Name.empty())
        break;
    }
  // A stencil's guard excludes the first row and the first column at once.
  for (const Atom *First : Refusals ? Indices : SmallVector<Atom *, 4>())
    for (const Atom *Second : Varying)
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
