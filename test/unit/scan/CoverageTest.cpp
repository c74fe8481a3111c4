#include "checker/report/CoverageTally.h"
#include "checker/report/formats/Formats.h"

#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

using namespace llvm;
using testing::HasSubstr;

namespace cuptr::report {
namespace {

KernelPointer at(unsigned Line, KernelPointer::Outcome Result,
                 StringRef Cause = "", StringRef Remedy = "") {
  return {.Where = {"/project/a.cu", Line, 5},
          .Kernel = "blur",
          .Parameter = "in",
          .Result = Result,
          .Cause = Cause.str(),
          .LostAt =
              Remedy.empty() ? Location() : Location{"/project/b.cu", 9, 3},
          .Remedy = Remedy.str()};
}

/// Two programs that share the launches on lines 1 and 2.
Report sample() {
  using enum KernelPointer::Outcome;
  Report R;
  R.KernelPointers = {at(1, NotReached),
                      at(2, Known),
                      at(3, Unknown, "unknown-call", "model 'b'"),
                      at(4, NotReached),
                      at(1, Known),
                      at(2, Unknown, "unknown-call", "model 'a'"),
                      at(5, Unknown, "unknown-call", "model 'b'")};
  mergeKernelPointers(R.KernelPointers);
  return R;
}

std::string render(decltype(writeText) Write, const Report &R) {
  Sources Files([](StringRef) { return ""; }, "/project");
  std::string Text;
  raw_string_ostream OS(Text);
  Write(R, Files, OS);
  return Text;
}

TEST(Coverage, CountsEachArgumentOnceAndTheWorstOutcomeWins) {
  EXPECT_THAT(render(writeSummary, sample()),
              HasSubstr("cuptr: coverage: 1 of 5 kernel pointers known (20%); "
                        "unknown: 3 unknown-call, 1 not-reached; --coverage "
                        "lists them\n"));
}

TEST(Coverage, TellsApartTheArgumentsOfOneMacro) {
  std::vector Pointers(3, at(1, KernelPointer::Known));
  Pointers[1].Position = 1;
  Pointers[2].Spelled = {"/project/a.h", 1, 1};
  mergeKernelPointers(Pointers);
  EXPECT_EQ(Pointers.size(), 3U);
}

TEST(Coverage, ListsTheMostCostlyCauseFirst) {
  Report R = sample();
  EXPECT_EQ(render(writeText, R), "");
  R.ListsCoverage = true;
  EXPECT_EQ(render(writeText, R),
            "unknown-call: 3 unknown kernel pointers\n"
            "  2 pointers: model 'b'\n"
            "    a.cu:3:5: parameter 'in' of kernel 'blur', lost at b.cu:9:3\n"
            "    a.cu:5:5: parameter 'in' of kernel 'blur', lost at b.cu:9:3\n"
            "  1 pointer: model 'a'\n"
            "    a.cu:2:5: parameter 'in' of kernel 'blur', lost at b.cu:9:3\n"
            "not-reached: 1 unknown kernel pointer\n"
            "  1 pointer: no remedy is known\n"
            "    a.cu:4:5: parameter 'in' of kernel 'blur'\n"
            "most helpful, for 2 pointers: model 'b'\n");
}

TEST(Coverage, JsonHasTheCountsAndOnRequestTheList) {
  Report R = sample();
  auto Member = [&](StringRef Key) -> json::Value {
    json::Value Top = cantFail(json::parse(render(writeJson, R)));
    const json::Value *Found = Top.getAsObject()->get(Key);
    return Found ? *Found : nullptr;
  };
  EXPECT_TRUE(Member("coverage") == cantFail(json::parse(R"(
      {"kernel_pointers": 5, "known": 1,
       "unknown": {"unknown-call": 3, "not-reached": 1}})")));
  EXPECT_TRUE(Member("unknown_pointers") == nullptr);
  R.ListsCoverage = true;
  const json::Value List = Member("unknown_pointers");
  ASSERT_EQ(List.getAsArray()->size(), 4U);
  EXPECT_TRUE(List.getAsArray()->front() == cantFail(json::parse(R"(
      {"file": "a.cu", "line": 3, "column": 5, "kernel": "blur",
       "parameter": "in", "position": 0, "cause": "unknown-call",
       "remedy": "model 'b'",
       "lost_at": {"file": "b.cu", "line": 9, "column": 3}})")));
}

TEST(Coverage, ThePageShowsTheSame) {
  const std::string Page = render(writeHtml, sample());
  EXPECT_THAT(Page, HasSubstr("1 of 5 kernel pointers known"));
  EXPECT_THAT(Page, HasSubstr("most helpful, for 2 pointers: model 'b'"));
}

} // namespace
} // namespace cuptr::report
