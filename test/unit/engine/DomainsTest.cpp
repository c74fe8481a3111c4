// Seeded property tests: the symbolic domains against concrete evaluation.
#include "checker/engine/numeric/Alignment.h"
#include "checker/engine/numeric/Box.h"
#include "checker/engine/numeric/Entailment.h"

#include "gtest/gtest.h"
#include <random>

namespace cuptr::engine {
namespace {

constexpr int Rounds = 400;
constexpr int64_t Lowest = -3, Highest = 6;

/// A random formula in two variables, built symbolically and for every point.
struct Sample {
  const Poly *Symbolic;
  std::vector<int64_t> Concrete;
};

class Domains : public testing::Test {
protected:
  Domains() {
    for (int64_t A = 0; A <= Highest; ++A)
      for (int64_t B = Lowest; B <= Highest; ++B)
        Points.emplace_back(A, B);
  }

  int64_t pick(int64_t Lo, int64_t Hi) {
    return Lo + static_cast<int64_t>(Random() % (Hi - Lo + 1));
  }

  Sample leaf(int64_t Kind, int64_t Number) {
    Sample Result{Kind == 0   ? X->Alone
                  : Kind == 1 ? Y->Alone
                              : Math.constant(Number)};
    for (auto [A, B] : Points)
      Result.Concrete.push_back(Kind == 0 ? A : Kind == 1 ? B : Number);
    return Result;
  }

  Sample formula(int Depth) {
    if (Depth == 0)
      return leaf(pick(0, 2), pick(-9, 9));
    const int64_t Kind = pick(0, 10);
    const Sample A = formula(Depth - 1);
    const Sample B = Kind < 6
                         ? formula(Depth - 1)
                         : leaf(2, Kind == 10 ? pick(-16, 16) : pick(1, 9));
    constexpr Operation Operations[] = {
        Operation::Mul, Operation::And,      Operation::Or,
        Operation::Xor, Operation::FloorDiv, Operation::FloorMod,
        Operation::Div, Operation::Rem,      Operation::And};
    Sample Result{
        Kind < 2 ? Math.add(A.Symbolic, B.Symbolic, Kind ? -1 : 1)
                 : Math.apply(Operations[Kind - 2], A.Symbolic, B.Symbolic)};
    for (size_t Point = 0; Point < Points.size(); ++Point) {
      const int64_t L = A.Concrete[Point], R = B.Concrete[Point],
                    D = R > 0 ? R : 1;
      const int64_t All[] = {L + R, L - R, L * R,          L & R,
                             L | R, L ^ R, floorDiv(L, D), floorMod(L, D),
                             L / D, L % D, L & R};
      Result.Concrete.push_back(All[Kind]);
    }
    return Result;
  }

  const Poly *at(const Poly *P, size_t Point) {
    return Math.substitute(P, [&](Atom *Sym) {
      return Sym == X   ? Math.constant(Points[Point].first)
             : Sym == Y ? Math.constant(Points[Point].second)
                        : nullptr;
    });
  }

  /// Nothing if the guard tests a quantity that was given up as unknown.
  std::optional<bool> holds(Guard G, size_t Point) {
    while (G->Level) {
      const std::optional<int64_t> Value = at(G->Subject, Point)->exactValue();
      if (!Value)
        return std::nullopt;
      G = llvm::find_if(G->Edges, [&](const Edge &E) {
            return *Value <= E.UpTo;
          })->Next;
    }
    return G == Always;
  }

  std::pair<Guard, std::vector<bool>> condition() {
    const Sample Value = formula(1);
    const bool Equality = pick(0, 1);
    std::vector<bool> Truth;
    for (const int64_t Number : Value.Concrete)
      Truth.push_back(Equality ? Number == 0 : Number <= 0);
    return {Equality ? Logic.isZero(Value.Symbolic)
                     : Logic.isAtMostZero(Value.Symbolic),
            Truth};
  }

  std::mt19937_64 Random{20261225};
  Algebra Math;
  Guards Logic{Math};
  Atom *X = Math.newAtom(Atom::Index, {0, Highest});
  Atom *Y = Math.newAtom(Atom::Unknown, {Lowest, Highest});
  std::vector<std::pair<int64_t, int64_t>> Points;
};

TEST_F(Domains, RangesCongruencesAndFormulasHoldEveryConcreteValue) {
  for (int Round = 0; Round < Rounds; ++Round) {
    const Sample Value = formula(3);
    for (size_t Point = 0; Point < Points.size(); ++Point)
      for (const Poly *P : {Value.Symbolic, at(Value.Symbolic, Point)}) {
        ASSERT_TRUE(P->Bounds.contains(Value.Concrete[Point])) << Round;
        ASSERT_TRUE(P->Pattern.contains(Value.Concrete[Point])) << Round;
      }
  }
}

TEST_F(Domains, GuardsAgreeWithConcreteConditions) {
  for (int Round = 0; Round < Rounds; ++Round) {
    const auto [A, TruthA] = condition();
    const auto [B, TruthB] = condition();
    const auto [C, TruthC] = condition();
    const Guard Mixed = Logic.either(Logic.both(A, Logic.negate(B)), C);
    const Guard Simple = B == Never ? Mixed : Logic.simplify(Mixed, B);
    const Sample Value = formula(1);
    const Range Narrowed = Logic.rangeOf(Value.Symbolic, Mixed);
    EXPECT_EQ(Logic.either(Logic.both(C, A), Logic.both(C, Logic.negate(A))),
              C);
    for (size_t Point = 0; Point < Points.size(); ++Point) {
      const bool Expected = (TruthA[Point] && !TruthB[Point]) || TruthC[Point];
      ASSERT_EQ(holds(Mixed, Point), Expected) << Round;
      ASSERT_TRUE(!TruthB[Point] || holds(Simple, Point) == Expected) << Round;
      ASSERT_TRUE(!Expected || Narrowed.contains(Value.Concrete[Point]))
          << Round;
      ASSERT_TRUE(!Expected || !TruthB[Point] || Logic.overlap(Mixed, B))
          << Round;
      ASSERT_TRUE(!Expected || TruthB[Point] || !Logic.implies(Mixed, B))
          << Round;
    }
  }
}

TEST_F(Domains, AMisalignmentIsRealForEveryUnknown) {
  int Reported = 0;
  for (int Round = 0; Round < 4 * Rounds; ++Round) {
    const Sample Address = formula(2);
    const int64_t Align = int64_t{1} << pick(1, 4), Excluded = pick(0, 2);
    const Guard Path =
        Logic.negate(Logic.isZero(Math.add(X->Alone, -Excluded)));
    if (!findMisalignment({Address.Symbolic, Align, Path}, Math))
      continue;
    ++Reported;
    for (int64_t Unknown = Lowest; Unknown <= Highest; ++Unknown) {
      bool SomeThread = false;
      for (size_t Point = 0; Point < Points.size(); ++Point)
        SomeThread |= Points[Point].second == Unknown &&
                      Points[Point].first != Excluded &&
                      Address.Concrete[Point] % Align != 0;
      ASSERT_TRUE(SomeThread) << Round;
    }
  }
  EXPECT_GT(Reported, Rounds);
}

TEST_F(Domains, BoxesHoldEveryPointInThem) {
  int Exact = 0;
  for (int Round = 0; Round < Rounds; ++Round) {
    const Sample Left = formula(2), Right = formula(1);
    const bool IsMin = pick(0, 1);
    const Poly *Value = Math.apply(IsMin ? Operation::Min : Operation::Max,
                                   Left.Symbolic, Right.Symbolic);
    const auto [Test, Passes] = condition();
    for (size_t Point = 0; Point < Points.size(); ++Point) {
      const auto [A, B] = Points[Point];
      const auto [Least, Most] =
          std::minmax(Left.Concrete[Point], Right.Concrete[Point]);
      const int64_t Margin = pick(0, 2);
      Box Around;
      Around.set(X, Range{A - Margin, A + Margin}.meet(X->Bounds));
      Around.set(Y, Range{B - Margin, B + Margin}.meet(Y->Bounds));
      ASSERT_TRUE(Around.of(Value).contains(IsMin ? Least : Most));
      ASSERT_NE(Around.holds(Test), Passes[Point] ? Truth::No : Truth::Yes);
      Exact += Around.of(Value).isExact();
    }
  }
  EXPECT_GT(Exact, Rounds * 20);
}

TEST_F(Domains, WhatIsEntailedHolds) {
  int Entailed = 0;
  for (int Round = 0; Round < 4 * Rounds; ++Round) {
    const auto [When, Passes] = condition();
    const Sample Premise = formula(1), Claim = formula(1);
    if (Claim.Symbolic->Bounds.Hi <= 0 || When == Never ||
        !entails(When, Premise.Symbolic, Claim.Symbolic))
      continue;
    ++Entailed;
    for (size_t Point = 0; Point < Points.size(); ++Point)
      ASSERT_TRUE(!Passes[Point] || Premise.Concrete[Point] > 0 ||
                  Claim.Concrete[Point] <= 0);
  }
  EXPECT_GT(Entailed, 20);
}

} // namespace
} // namespace cuptr::engine
