#include "checker/scan/project/CompileDatabase.h"

#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;

namespace cuptr::scan {
namespace {

std::vector<DatabaseEntry> entriesFor(StringRef Command,
                                      StringRef File = "../a.cu") {
  json::Value Database = json::Array{
      json::Object{{"directory", "."}, {"file", File}, {"command", Command}}};
  return cantFail(parseDatabase(formatv("{0}", Database).str(),
                                "/project/out/compile_commands.json"));
}

std::string errorFor(StringRef Text) {
  return toString(parseDatabase(Text, "db.json").takeError());
}

TEST(CompileDatabase, SplitsACommandAsAShellDoes) {
  frontend::CompileJob Job =
      entriesFor(R"(nvcc -I"my dir" -DS=\"x\" -c /project/a.cu -o a.o)")
          .at(0)
          .Job;
  EXPECT_EQ(Job.File, "/project/a.cu");
  EXPECT_EQ(Job.Directory, "/project/out");
  EXPECT_EQ(Job.Compiler, "nvcc");
  EXPECT_THAT(Job.Flags, ElementsAre("-Imy dir", "-DS=\"x\"", "-c"));
}

TEST(CompileDatabase, LooksPastLaunchersAndShellWords) {
  frontend::CompileJob Job =
      entriesFor("cd x && env A=1 /bin/ccache nvcc -DA ../a.cu && nvcc -M")
          .at(0)
          .Job;
  EXPECT_EQ(Job.Compiler, "nvcc");
  EXPECT_THAT(Job.Flags, ElementsAre("-DA"));
}

TEST(CompileDatabase, InfersTheTargetFromTheOutput) {
  auto TargetOf = [](StringRef Output) {
    return entriesFor("nvcc ../a.cu -o " + Output.str()).at(0).Target;
  };
  EXPECT_EQ(TargetOf("lib/CMakeFiles/blur.dir/x.dir/a.cu.o"),
            "/project/out/lib/CMakeFiles/blur");
  EXPECT_EQ(TargetOf("blur.p/a.cu.o"), "/project/out/blur");
  EXPECT_EQ(TargetOf("blur"), "/project/out/blur");
  EXPECT_EQ(TargetOf("obj/a.o"), "");
  EXPECT_EQ(TargetOf("/dev/null"), "");
}

TEST(CompileDatabase, LeavesOutOtherLanguagesAndNvccsOwnSteps) {
  EXPECT_TRUE(entriesFor("gfortran -c a.f90", "a.f90").empty());
  EXPECT_TRUE(entriesFor("gcc -c", "/tmp/tmpxft_1_a.cudafe1.cpp").empty());
  EXPECT_TRUE(entriesFor("nvcc -x cu a.kernel", "a.kernel").at(0).isCuda());
}

TEST(CompileDatabase, AnErrorNamesTheFileAndTheCause) {
  EXPECT_THAT(errorFor("[{"), HasSubstr("'db.json': not a compile database"));
  EXPECT_THAT(errorFor("{}"), HasSubstr("expected array"));
  EXPECT_THAT(errorFor(R"([{"directory": "/"}])"),
              HasSubstr("missing value at entries[0].file"));
  EXPECT_THAT(errorFor(R"([{"directory": "/", "file": "a.cu"}])"),
              HasSubstr("expected 'command' or 'arguments' at entries[0]"));
  EXPECT_THAT(errorFor(std::string(1 << 20, '[')),
              HasSubstr("nested too deeply"));
}

} // namespace
} // namespace cuptr::scan
