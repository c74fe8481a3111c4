#include "runtime-validation/runner/Verdict.h"

#include "gmock/gmock.h"

using namespace cuptr;
using namespace cuptr::validation;

namespace {

constexpr Ending Clean{}, Crash{Ending::Signalled, 11},
    Timeout{Ending::TimedOut, 60};

/// Of claim 0, in a program that loaded its probes.
Verdict::Kind after(std::vector<Record> Log, Ending Run) {
  Log.push_back({Record::Loaded, 0, ""});
  return verdictOfRun(0, Log, Run).Is;
}

TEST(Verdict, OneSightingConfirmsHoweverTheRunEnds) {
  for (const Ending Run : {Clean, Crash, Timeout})
    EXPECT_EQ(after({{Record::Fails, 0, ""}, {Record::Holds, 0, ""}}, Run),
              Verdict::Confirmed);
}

TEST(Verdict, ACrashOrAnotherClaimConfirmsNothing) {
  EXPECT_EQ(after({}, Crash), Verdict::NotReached);
  EXPECT_EQ(after({{Record::Holds, 1, ""}}, Crash), Verdict::NotReached);
}

TEST(Verdict, OnlyARunThatEndsByItselfRefutes) {
  const Record Valid{Record::Fails, 0, ""};
  EXPECT_EQ(after({Valid}, Clean), Verdict::Refuted);
  EXPECT_EQ(after({Valid}, Crash), Verdict::Inconclusive);
  EXPECT_EQ(after({Valid}, Timeout), Verdict::Inconclusive);
  EXPECT_EQ(after({Valid, {Record::Stopped, 1, ""}}, Clean),
            Verdict::Inconclusive);
  EXPECT_EQ(after({Valid, {Record::Unsure, 0, ""}}, Clean),
            Verdict::Inconclusive);
}

TEST(Verdict, ARunWithoutProbesIsNoPass) {
  EXPECT_EQ(verdictOfRun(0, {}, Clean).Is, Verdict::Inconclusive);
  EXPECT_EQ(after({}, Timeout), Verdict::Inconclusive);
}

TEST(Verdict, TheLinkerMustNameTheSubject) {
  auto Of = [](const char *Output) {
    return verdictOfBuild({.Says = Property::Undefined, .Subject = "launch"},
                          {Ending::Exited, 1}, Output)
        .value()
        .Is;
  };
  EXPECT_EQ(Of("a.o: undefined reference to `launch(int)'"),
            Verdict::Confirmed);
  EXPECT_EQ(Of("nvlink error : Undefined reference to '_Z6launchi'"),
            Verdict::Confirmed);
  EXPECT_EQ(Of("launch.o: undefined reference to `launchAll'"),
            Verdict::Inconclusive);
  EXPECT_EQ(Of("multiple definition of `launch'"), Verdict::Inconclusive);
}

TEST(Verdict, ConfirmedOutranksInconclusiveInTheExitStatus) {
  EXPECT_EQ(exitStatus({{Verdict::Refuted, ""}, {Verdict::NotReached, ""}}), 0);
  EXPECT_EQ(exitStatus({{Verdict::Refuted, ""}, {Verdict::Inconclusive, ""}}),
            2);
  EXPECT_EQ(exitStatus({{Verdict::Inconclusive, ""}, {Verdict::Confirmed, ""}}),
            1);
}

TEST(Verdict, TheSanitizersFirstErrorComesWithItsPlace) {
  EXPECT_EQ(
      sanitizerReport("========= COMPUTE-SANITIZER\nhello\n"
                      "========= Invalid __global__ read of size 4 bytes\n"
                      "=========     at k(int *)+0x70 in a.cu:3\n"
                      "=========     by thread (0,0,0)\n"),
      "Invalid __global__ read of size 4 bytes at k(int *)+0x70 in a.cu:3");
}

} // namespace
