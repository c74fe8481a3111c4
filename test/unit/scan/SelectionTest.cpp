#include "checker/scan/project/Selection.h"
#include "checker/report/Sources.h"
#include "checker/scan/project/Listing.h"
#include "checker/scan/project/Outline.h"
#include "test/unit/scan/ScratchFolder.h"

#include "gmock/gmock.h"

using namespace llvm;
using testing::ElementsAre;

namespace cuptr::scan {
namespace {

bool exports(StringRef Text, StringRef Function) {
  return outline(Text).exports(functionName(Function));
}

TEST(Outline, SeesCudaOnlyInCode) {
  EXPECT_TRUE(outline("void f() { cudaFree (p); }").UsesCuda);
  EXPECT_TRUE(outline("#  include <cuda_runtime.h>").UsesCuda);
  EXPECT_TRUE(outline("#define FREE(p) \\\n cuMemFree(p)").UsesCuda);
  EXPECT_TRUE(outline("int n = 1'000; auto e = cuInit(0);").UsesCuda);
  EXPECT_FALSE(outline("// cudaFree(p)\n/* cuInit(0) */").UsesCuda);
  EXPECT_FALSE(outline(R"x(f("\"cudaFree(p)", R"(
      cuInit(0))");)x")
                   .UsesCuda);
  EXPECT_FALSE(outline("cut(x); o.cudaReady(); int cudaFlag;").UsesCuda);
}

TEST(Outline, FindsTheFunctionsThatOtherFilesCanCall) {
  EXPECT_TRUE(exports(R"(extern "C" { namespace n { int *f(int) {} } })", "f"));
  EXPECT_TRUE(exports("void __launch_bounds__(2) f() {}", "f"));
  EXPECT_TRUE(exports("void e() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n"
                      "}}\nvoid f() {}",
                      "f"));
  EXPECT_TRUE(outline("void Grid::step() {}").exports(className("Grid")));
  EXPECT_TRUE(exports("template <int (*Op)(int)> F<int()> f() {}", "f"));
  EXPECT_FALSE(exports("void f();", "f"));
  EXPECT_FALSE(exports("static void f() {}", "f"));
  EXPECT_FALSE(exports("__device__ int min(int) {}", "min"));
  EXPECT_FALSE(exports("struct S { void f() {} };", "f"));
  EXPECT_FALSE(exports("TEST(a, b) {}", "TEST"));
}

using LargeFile = ScratchFolder;

TEST_F(LargeFile, IsOutlinedToItsEnd) {
  std::string Text = "void first() {\n";
  while (Text.size() < 9 << 20)
    Text += "// " + std::string(9000, 'x') + " cudaFree(p);\n";
  const Outline Words = outlineFile(write("a.h", Text + "}\nvoid last() {}"));
  EXPECT_TRUE(Words.exports(functionName("last")));
  EXPECT_FALSE(Words.UsesCuda);
}

class Selection : public ScratchFolder {
protected:
  /// A file that may be only a part of another ends in a question mark.
  std::vector<std::string> selected() {
    std::vector<std::string> Names;
    for (const FoundSource &S : selectSources(listFiles(Root).Files))
      Names.push_back(report::relativeTo(S.Path, Root).str() +
                      (S.IsIncluded ? "?" : ""));
    return Names;
  }
};

TEST_F(Selection, FollowsCallsToAndFromCudaCodeButNotFar) {
  write("gpu.cu", "void launch() { float *p = acquire(); }");
  write("pool.c", "float *acquire() { trace(); }");
  write("trace.c", "void trace() {}");
  write("solver.c", "void solve() { launch(); }");
  write("model.c", "void model() { solve(); }");
  write("ui.c", "void ui() { model(); }");
  EXPECT_THAT(selected(),
              ElementsAre("gpu.cu", "model.c", "pool.c", "solver.c"));
}

TEST_F(Selection, TakesWhatCallersCallUnlessThatDoublesTheScan) {
  write("gpu.cu", "void launch() {}");
  write("solver.c", "void solve() { launch(); load(); save(); show(); }");
  write("load.c", "void load() {}");
  EXPECT_THAT(selected(), ElementsAre("gpu.cu", "load.c", "solver.c"));
  write("save.c", "void save() {}");
  write("show.c", "void show() {}");
  EXPECT_THAT(selected(), ElementsAre("gpu.cu", "solver.c"));
}

TEST_F(Selection, TakesTheNearestDefinitionOfAName) {
  write("cuda/step.cu", "void step() {}");
  write("cuda/main.c", "int main() { step(); }");
  write("openmp/step.c", "void step() {}");
  write("openmp/main.c", "int main() { step(); }");
  EXPECT_THAT(selected(), ElementsAre("cuda/main.c", "cuda/step.cu"));
}

TEST_F(Selection, IgnoresANameThatTheCallerHasItsOwnUseFor) {
  write("gpu.cu", "void step() {} void clamp() {}");
  write("own.h", "static void step() {}\n#define clamp()");
  write("cpu.c", "#include \"own.h\"\nvoid run() { step(); clamp(); }");
  EXPECT_THAT(selected(), ElementsAre("gpu.cu"));
}

TEST_F(Selection, LeavesAnotherProgramsFilesAlone) {
  write("cuda/main.cu", "void usage() {} int main() { now(); }");
  write("opencl/main.c", "int main() { usage(); }");
  write("opencl/clock.c", "void now() {}");
  EXPECT_THAT(selected(), ElementsAre("cuda/main.cu"));
}

TEST_F(Selection, FindsUsersOfAClassThatCudaCodeImplements) {
  write("grid.cu", "int Grid::size() {}");
  write("user.cpp", "int main() { Grid g; }");
  write("other.cpp", "int count() { return v.size(); }");
  EXPECT_THAT(selected(), ElementsAre("grid.cu", "user.cpp"));
}

TEST_F(Selection, FollowsIncludesToCuda) {
  write("include/Buffer.h", "inline void drop(void *p) { cudaFree(p); }");
  write("include/all.h", "#include \"buffer.h\"");
  write("src/user.cpp", "#include <all.h>");
  write("src/main.cu", "#include \"..\\kernels\\part.cu\"");
  write("kernels/part.cu", "");
  EXPECT_THAT(selected(), ElementsAre("include/Buffer.h?", "kernels/part.cu?",
                                      "src/main.cu", "src/user.cpp"));
}

TEST_F(Selection, LeavesOutBuildFoldersButNotAnInSourceBuild) {
  for (StringRef Name : {"out/a.cu", "out/CMakeCache.txt", ".hidden/a.cu",
                         "lib/CMakeFiles/id.cu", "lib/CMakeCache.txt",
                         "lib/CMakeLists.txt", "lib/a.cu"})
    write(Name, "");
  EXPECT_THAT(selected(), ElementsAre("lib/a.cu"));
}

TEST_F(Selection, ChecksHeadersIfThereIsNothingElse) {
  write("scan.cuh", "");
  EXPECT_THAT(selected(), ElementsAre("scan.cuh"));
}

} // namespace
} // namespace cuptr::scan
