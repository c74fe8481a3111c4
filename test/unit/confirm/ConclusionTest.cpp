#include "runtime-validation/runner/Conclusion.h"

#include "gmock/gmock.h"

using namespace cuptr;
using namespace cuptr::validation;

namespace {

constexpr Ending Clean{}, Crash{Ending::Signalled, 11},
    Timeout{Ending::TimedOut, 60};

/// Of claim 0, in a program that loaded its probes.
Conclusion::Kind after(std::vector<Record> Log, Ending Run) {
  Log.push_back({Record::Loaded, 0, ""});
  return conclusionOfRun(0, Log, Run).Is;
}

TEST(Conclusion, OneSightingConfirmsHoweverTheRunEnds) {
  for (const Ending Run : {Clean, Crash, Timeout})
    EXPECT_EQ(after({{Record::Fails, 0, ""}, {Record::Holds, 0, ""}}, Run),
              Conclusion::Confirmed);
}

TEST(Conclusion, ACrashOrAnotherClaimConfirmsNothing) {
  EXPECT_EQ(after({}, Crash), Conclusion::NotReached);
  EXPECT_EQ(after({{Record::Holds, 1, ""}}, Crash), Conclusion::NotReached);
}

TEST(Conclusion, OnlyARunThatEndsByItselfRefutes) {
  const Record Valid{Record::Fails, 0, ""};
  EXPECT_EQ(after({Valid}, Clean), Conclusion::Refuted);
  EXPECT_EQ(after({Valid}, Crash), Conclusion::Inconclusive);
  EXPECT_EQ(after({Valid}, Timeout), Conclusion::Inconclusive);
  EXPECT_EQ(after({Valid, {Record::Stopped, 1, ""}}, Clean),
            Conclusion::Inconclusive);
  EXPECT_EQ(after({Valid, {Record::Unsure, 0, ""}}, Clean),
            Conclusion::Inconclusive);
}

TEST(Conclusion, ARunWithoutProbesIsNoPass) {
  EXPECT_EQ(conclusionOfRun(0, {}, Clean).Is, Conclusion::Inconclusive);
  EXPECT_EQ(after({}, Timeout), Conclusion::Inconclusive);
}

TEST(Conclusion, TheLinkerMustNameTheSubject) {
  auto Of = [](const char *Output) {
    return conclusionOfBuild({.Says = Property::Undefined, .Subject = "launch"},
                             {Ending::Exited, 1}, Output)
        .value()
        .Is;
  };
  EXPECT_EQ(Of("a.o: undefined reference to `launch(int)'"),
            Conclusion::Confirmed);
  EXPECT_EQ(Of("nvlink error : Undefined reference to '_Z6launchi'"),
            Conclusion::Confirmed);
  EXPECT_EQ(Of("launch.o: undefined reference to `launchAll'"),
            Conclusion::Inconclusive);
  EXPECT_EQ(Of("multiple definition of `launch'"), Conclusion::Inconclusive);
}

TEST(Conclusion, ConfirmedOutranksInconclusiveInTheExitStatus) {
  EXPECT_EQ(
      exitStatus({{Conclusion::Refuted, ""}, {Conclusion::NotReached, ""}}), 0);
  EXPECT_EQ(
      exitStatus({{Conclusion::Refuted, ""}, {Conclusion::Inconclusive, ""}}),
      2);
  EXPECT_EQ(
      exitStatus({{Conclusion::Inconclusive, ""}, {Conclusion::Confirmed, ""}}),
      1);
}

TEST(Conclusion, TheSanitizersFirstErrorComesWithItsPlace) {
  EXPECT_EQ(
      sanitizerReport("========= COMPUTE-SANITIZER\nhello\n"
                      "========= Invalid __global__ read of size 4 bytes\n"
                      "=========     at k(int *)+0x70 in a.cu:3\n"
                      "=========     by thread (0,0,0)\n"),
      "Invalid __global__ read of size 4 bytes at k(int *)+0x70 in a.cu:3");
}

} // namespace
