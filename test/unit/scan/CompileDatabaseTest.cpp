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

TEST(CompileDatabase, QuotesKeepTheirBackslashes) {
  EXPECT_THAT(
      entriesFor(R"(g++ '-DA="\101"' "-DB=\"\101\"" -DF(x)=<x> ../a.cu)")
          .at(0)
          .Job.Flags,
      ElementsAre(R"(-DA="\101")", R"(-DB="\101")", "-DF(x)=<x>"));
}

TEST(CompileDatabase, LooksPastShellsAndLaunchers) {
  for (const char *Command : {
           "env -u B A=1 /bin/ccache nvcc -DA ../a.cu",
           "A='x y' sccache distcc nvcc -DA ../a.cu",
           "cmake -E env A=1 cmake -E time nvcc -DA ../a.cu",
           "time -p nice -n 10 python3 launch.py nvcc -DA ../a.cu",
           "mkdir -p obj && nvcc -DA ../a.cu; echo nvcc -DB ../a.cu",
           "nvcc -M -DB ../a.cu >a.d && nvcc -DA ../a.cu",
           "nvcc -DB ../b.cu && nvcc -DA ../a.cu && nvcc a.o b.o",
           "nvcc 2>&1 -DA > log ../a.cu | tee -a all # -DB",
           "/bin/bash -o pipefail -lc 'nvcc -DA ../a.cu'",
           R"(sh -c "sh -ec \"nvcc -DA ../a.cu\"")",
           R"(cmd.exe /C "nvcc -DA ../a.cu")",
           "pushd x && cd y && popd && cd z && cd - && nvcc -DA ../a.cu",
           "mpicxx -cxx=nvcc -DA ../a.cu",
           "(cd elsewhere && true) && nvcc -DA \\\n ../a.cu",
       }) {
    const std::vector<DatabaseEntry> Entries = entriesFor(Command);
    ASSERT_EQ(Entries.size(), 1U) << Command;
    const frontend::CompileJob &Job = Entries[0].Job;
    EXPECT_EQ(Job.Compiler, "nvcc") << Command;
    EXPECT_EQ(Job.Directory, "/project/out") << Command;
    EXPECT_THAT(Job.Flags, ElementsAre("-DA")) << Command;
    EXPECT_THAT(Job.Doubts, ElementsAre()) << Command;
  }
}

TEST(CompileDatabase, FollowsChangesOfFolder) {
  for (const char *Command :
       {"cd ../x && nvcc -I$PWD ../a.cu", "cd ..; cd x; nvcc -I$PWD ../a.cu",
        "sh -c 'cd /project/x && nvcc -I`pwd` ../a.cu'",
        "env -C ../x nvcc -I/project/x ../a.cu",
        "cmake -E chdir ../x nvcc -I/project/x ../a.cu"}) {
    const frontend::CompileJob Job = entriesFor(Command).at(0).Job;
    EXPECT_EQ(Job.Directory, "/project/x") << Command;
    EXPECT_THAT(Job.Flags, ElementsAre("-I/project/x")) << Command;
  }
}

TEST(CompileDatabase, EachCompilationOfTheFileIsAnEntry) {
  const std::vector<DatabaseEntry> Entries =
      entriesFor("nvcc -DA ../a.cu && nvcc -DB ../a.cu");
  ASSERT_EQ(Entries.size(), 2U);
  EXPECT_THAT(Entries[1].Job.Flags, ElementsAre("-DB"));
}

TEST(CompileDatabase, DoubtsWhatItCannotFollow) {
  auto DoubtsOf = [](StringRef Command) {
    return entriesFor(Command).at(0).Job.Doubts;
  };
  EXPECT_THAT(DoubtsOf("nvcc $FLAGS ../a.cu"),
              ElementsAre(HasSubstr("$FLAGS")));
  EXPECT_THAT(DoubtsOf("nvcc $(cat a | sort) ../a.cu"),
              ElementsAre(HasSubstr("$(cat a | sort)")));
  EXPECT_THAT(DoubtsOf("./build.sh ../a.cu"),
              ElementsAre(HasSubstr("build.sh")));
  EXPECT_THAT(DoubtsOf(". ./env.sh && nvcc ../a.cu"),
              ElementsAre(HasSubstr("env.sh")));
  EXPECT_THAT(DoubtsOf("cd - && nvcc ../a.cu"),
              ElementsAre(HasSubstr("unknown folder")));
  EXPECT_THAT(DoubtsOf("make a.o"), ElementsAre(HasSubstr("'make'")));
  EXPECT_THAT(DoubtsOf("xargs nvcc ../a.cu < flags"),
              ElementsAre(HasSubstr("xargs")));
  EXPECT_THAT(DoubtsOf("nvcc ../a.cu '-DA"), ElementsAre(HasSubstr("quote")));
  EXPECT_THAT(DoubtsOf("cd x"), ElementsAre(HasSubstr("no compiler")));
  EXPECT_THAT(DoubtsOf("$CUDA/bin/nvcc -Wl,-rpath,$ORIGIN '-DA=$B' ../a.cu"),
              ElementsAre());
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
