#include "checker/report/Fingerprint.h"

#include "gtest/gtest.h"

using namespace llvm;

namespace cuptr::report {
namespace {

/// A file in which each statement that starts with `bad` is a finding.
struct Sample {
  std::string Source = "bad(p);";
  std::string Root = "/checkout", File = "/checkout/src/a.cu";
  std::string Rule = "cuptr-rule", Function = "main", Message = "wrong";

  std::vector<std::string> fingerprints() const {
    std::vector<ReportedFinding> Findings;
    for (size_t At = 0; (At = Source.find("bad", At)) != Source.npos; ++At) {
      Location Where{File,
                     unsigned(StringRef(Source).take_front(At).count('\n')), 1,
                     unsigned(At), unsigned(Source.find(';', At) - At)};
      Findings.push_back({{.Rule = Rule,
                           .Where = Where,
                           .Statement = Where,
                           .Function = Function,
                           .Message = Message}});
    }
    Sources Files([&](StringRef) { return Source; }, "/");
    assignFingerprints(Findings, Files, Root);
    std::vector<std::string> Result;
    for (const ReportedFinding &F : Findings)
      Result.push_back(F.Fingerprint);
    return Result;
  }
};

const std::vector<std::string> Original = Sample().fingerprints();

TEST(Fingerprint, IsTheSameInEveryRelease) {
  EXPECT_EQ(Original[0], "28efa58e03026313a2cd50d255708322");
}

TEST(Fingerprint, SurvivesWhatLeavesTheMistakeAlone) {
  EXPECT_EQ(Sample{.Source = "\n\nok();\n bad(\n p );"}.fingerprints(),
            Original);
  EXPECT_EQ(Sample{.Message = "reworded"}.fingerprints(), Original);
  EXPECT_EQ((Sample{.Root = "/ci/7", .File = "/ci/7/src/a.cu"}.fingerprints()),
            Original);
}

TEST(Fingerprint, SurvivesAMoveForAFileBesideTheRoot) {
  EXPECT_EQ((Sample{.Root = "/a/src", .File = "/a/inc/k.h"}.fingerprints()),
            (Sample{.Root = "/b/src", .File = "/b/inc/k.h"}.fingerprints()));
}

TEST(Fingerprint, ChangesWithEachOfItsParts) {
  EXPECT_NE(Sample{.Source = "bad(q);"}.fingerprints(), Original);
  EXPECT_NE(Sample{.File = "/checkout/a.cu"}.fingerprints(), Original);
  EXPECT_NE(Sample{.Rule = "cuptr-other"}.fingerprints(), Original);
  EXPECT_NE(Sample{.Function = "other"}.fingerprints(), Original);
}

TEST(Fingerprint, TellsIdenticalStatementsApart) {
  std::vector<std::string> Two = Sample{"bad(p); bad(p);"}.fingerprints();
  EXPECT_EQ(Two[0], Original[0]);
  EXPECT_NE(Two[1], Two[0]);
}

} // namespace
} // namespace cuptr::report
