#include "checker/scan/workers/Workers.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include <unistd.h>

using testing::ElementsAre;

namespace cuptr::scan {
namespace {

using Work = std::function<std::string()>;

/// What each piece of work gave, or why it gave nothing.
std::vector<std::string> outcomes(const std::vector<Work> &Pieces,
                                  WorkerLimits Limits = {.Jobs = 2}) {
  std::vector<std::string> Results(Pieces.size());
  std::vector<Task> Tasks;
  for (size_t I = 0; I < Pieces.size(); ++I)
    Tasks.push_back({"a.cu", Pieces[I], [&, I](const WorkerResult &R) {
                       Results[I] =
                           R.Failure ? R.problemOf("it").Cause : R.Output;
                     }});
  runInWorkers(Tasks, Limits);
  return Results;
}

std::string succeed() { return "done"; }

std::string block() {
  for (;;)
    ::pause();
}

TEST(Workers, PassMoreOutputThanAPipeHolds) {
  std::string Large(3 << 20, 'x');
  EXPECT_TRUE(outcomes({[&] { return Large; }})[0] == Large);
}

TEST(Workers, ACrashCostsOnlyItsOwnTask) {
  auto Crash = []() -> std::string { std::abort(); };
  auto Quit = []() -> std::string { ::_exit(3); };
  EXPECT_THAT(outcomes({Crash, succeed, Quit, succeed}),
              ElementsAre("it crashed (Aborted)", "done",
                          "it ended with status 3", "done"));
}

TEST(Workers, StopWorkThatSpinsOrBlocks) {
  auto Spin = []() -> std::string {
    for (volatile bool Again = true; Again;)
      ;
    return "";
  };
  EXPECT_THAT(outcomes({Spin, block, succeed}, {.Jobs = 2, .Seconds = 1}),
              ElementsAre("it passed the time limit of 1 s",
                          "it was blocked for 4 s", "done"));
}

TEST(Workers, StopWorkThatTakesTooMuchMemory) {
  auto Hoard = [] {
    static std::vector<char> Memory(300 << 20, 1);
    return block();
  };
  EXPECT_THAT(outcomes({Hoard, succeed}, {.Jobs = 1, .Megabytes = 256}),
              ElementsAre("it passed the memory limit of 256 MB", "done"));
}

TEST(Workers, HaveADeepStack) {
  auto Deep = [] {
    volatile char Frame[100 << 20];
    Frame[0] = 'x';
    return std::string(1, Frame[0]);
  };
  EXPECT_THAT(outcomes({Deep}), ElementsAre("x"));
}

} // namespace
} // namespace cuptr::scan
