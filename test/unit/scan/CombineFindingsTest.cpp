#include "checker/scan/stages/CombineFindings.h"
#include "checker/finding/Repeats.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"

using cuptr::report::ReportedFinding;
using testing::ElementsAre;

namespace cuptr::scan {
namespace {

ReportedFinding use(unsigned Line, uint64_t Mistake, unsigned Sequence) {
  return {{.Rule = "cuptr-rule",
           .Where = {"/a.cu", Line, 1},
           .Mistakes = {Mistake},
           .Sequence = Sequence}};
}

std::vector<unsigned> shownLines(std::vector<ReportedFinding> Findings) {
  dropRepeats(Findings);
  std::vector<unsigned> Lines;
  for (const Finding &F : Findings)
    Lines.push_back(F.Where.Line);
  return Lines;
}

TEST(CombineFindings, AMistakeThatProgramsShareIsShownOnce) {
  EXPECT_THAT(shownLines(combineFindings({{use(9, 1, 5)}, {use(2, 1, 0)}})),
              ElementsAre(9));
}

TEST(CombineFindings, ARepeatDoesNotDisplaceAnotherProgramsWarning) {
  EXPECT_THAT(shownLines(combineFindings(
                  {{use(1, 1, 0), use(2, 1, 1)}, {use(2, 2, 0)}})),
              ElementsAre(1, 2));
}

TEST(CombineFindings, ASharedPlaceStandsForBothMistakes) {
  EXPECT_THAT(shownLines(combineFindings(
                  {{use(1, 1, 0)}, {use(1, 2, 0), use(2, 2, 1)}})),
              ElementsAre(1));
}

TEST(Hiding, CountsMistakesAndHidesNothingElse) {
  report::Report R{{use(1, 1, 0), use(2, 1, 1), use(3, 1, 2), use(4, 1, 3)}};
  EXPECT_EQ(R.hide([](const Finding &F) { return F.Where.Line < 3; }), 1U);
  EXPECT_THAT(shownLines(R.Findings), ElementsAre(3));
  EXPECT_EQ(R.hide([](const Finding &) { return true; }), 0U);
}

} // namespace
} // namespace cuptr::scan
