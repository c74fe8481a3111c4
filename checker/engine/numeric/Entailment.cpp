#include "checker/engine/numeric/Entailment.h"

#include "checker/engine/base/Budgets.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstraintSystem.h"

using namespace llvm;

namespace cuptr::engine {
namespace {

/// The bounds of types say nothing, and would overflow the elimination.
constexpr Range Telling{-(int64_t{1} << 30), int64_t{1} << 30};

/// Scale * Sum + Extra <= Limit
struct Inequality {
  const Poly *Sum;
  int64_t Scale, Limit;
  Term Extra{nullptr, 0};
};
using System = SmallVector<Inequality, 16>;

void confine(System &Rows, const Poly *P, Range Values) {
  if (Telling.contains(Values.Lo))
    Rows.push_back({P, -1, -Values.Lo});
  if (Telling.contains(Values.Hi))
    Rows.push_back({P, 1, Values.Hi});
}

/// Adds what is known of an atom: its bounds, and the linear part of its
/// meaning.
void define(System &Rows, Atom *Sym) {
  confine(Rows, Sym->Alone, Sym->Bounds);
  if (Sym->Op == Operation::Min || Sym->Op == Operation::Max) {
    const int64_t Sign = Sym->Op == Operation::Min ? 1 : -1;
    for (const Poly *Side : {Sym->Left, Sym->Right})
      Rows.push_back({Side, -Sign, 0, {Sym, Sign}});
  }
  if (Sym->Kind != Atom::Derived || !Sym->Right->isConstant() ||
      Sym->Right->Constant <= 0 ||
      (Sym->Op != Operation::FloorDiv && Sym->Op != Operation::Div))
    return;
  const int64_t Divisor = Sym->Right->Constant;
  Rows.push_back({Sym->Left, 1, Divisor - 1, {Sym, -Divisor}});
  Rows.push_back({Sym->Left,
                  -1,
                  Sym->Op == Operation::Div ? Divisor - 1 : 0,
                  {Sym, Divisor}});
}

bool maySatisfy(System Rows) {
  SmallSetVector<Atom *, 16> Columns;
  for (size_t Index = 0; Index < Rows.size(); ++Index)
    for (const Term &T : Rows[Index].Sum->Terms)
      if (Columns.insert(T.Sym))
        define(Rows, T.Sym);
  if (Columns.size() > budget::EntailmentAtoms)
    return true;
  ConstraintSystem Solver;
  for (const Inequality &Next : Rows) {
    SmallVector<int64_t, 16> Row(Columns.size() + 1);
    Row[0] = Next.Limit - Next.Scale * Next.Sum->Constant;
    auto Cell = [&](Atom *Sym) -> int64_t & {
      return Row[1 + (find(Columns, Sym) - Columns.begin())];
    };
    for (const Term &T : Next.Sum->Terms)
      Cell(T.Sym) += Next.Scale * T.Factor;
    if (Next.Extra.Sym)
      Cell(Next.Extra.Sym) += Next.Extra.Factor;
    // The solver knows only fractions, so each row is rounded to whole numbers.
    int64_t Unit = 0;
    for (const int64_t Factor : drop_begin(Row))
      Unit = std::gcd(Unit, Factor);
    if (Unit == 0 && Row[0] < 0)
      return false;
    for (int64_t &Factor : Row)
      Factor = floorDiv(Factor, std::max<int64_t>(Unit, 1));
    Solver.addVariableRow(Row);
  }
  return Solver.mayHaveSolution();
}

/// Whether some way through G agrees with Rows.
bool maySatisfy(Guard G, System &Rows, unsigned &WaysLeft) {
  if (G->Level == 0)
    return G == Always && (WaysLeft-- == 0 || maySatisfy(Rows));
  const size_t Before = Rows.size();
  int64_t From = Range::Min;
  for (const Edge &E : G->Edges) {
    confine(Rows, G->Subject, {From, E.UpTo});
    if (maySatisfy(E.Next, Rows, WaysLeft))
      return true;
    Rows.truncate(Before);
    From = E.UpTo + (E.UpTo != Range::Max);
  }
  return false;
}

} // namespace

bool entails(Guard When, ArrayRef<const Poly *> Premises, const Poly *Claim) {
  if (Claim->Bounds.Hi <= 0)
    return true;
  System Rows{{Claim, -1, -1}};
  for (const Poly *Premise : Premises)
    Rows.push_back({Premise, 1, 0});
  unsigned WaysLeft = budget::EntailmentCases;
  return !maySatisfy(When, Rows, WaysLeft);
}

} // namespace cuptr::engine
