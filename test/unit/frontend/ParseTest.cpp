#include "checker/frontend/parse/Parse.h"

#include "checker/frontend/command/Toolkit.h"
#include "checker/support/Digest.h"
#include "test/unit/scan/ScratchFolder.h"

#include "gmock/gmock.h"

using namespace llvm;
using namespace testing;

namespace cuptr::frontend {
namespace {

class ParseTest : public scan::ScratchFolder {
protected:
  ParseResult parseText(StringRef Text, std::vector<std::string> Flags = {}) {
    return parse({.File = write("src/a.cu", Text),
                  .Directory = Root,
                  .ExtraFlags = std::move(Flags),
                  .SearchRoots = {path("src")}},
                 Options);
  }

  unsigned countPrecompiledHeaders() const {
    unsigned Count = 0;
    std::error_code Failure;
    for (sys::fs::directory_iterator Entry(Options.CacheDir, Failure), End;
         !Failure && Entry != End; Entry.increment(Failure))
      Count += StringRef(Entry->path()).ends_with(".pch");
    return Count;
  }

  ParseOptions Options;
};

MATCHER(isFull, "") {
  for (const Problem &Why : arg.Problems)
    *result_listener << Why.Cause << "; " << Why.Remedy;
  return arg.Status == FileStatus::Full;
}

std::string irOf(const ParseResult &Result) {
  std::string Text;
  raw_string_ostream OS(Text);
  ir::print(Result.Module, OS);
  return Text;
}

std::vector<std::string> withDeviceBody(const ParseResult &Result) {
  std::vector<std::string> Names;
  for (const ir::Symbol &Symbol : Result.Module.Symbols)
    if (Symbol.DeviceBody != ir::None && Symbol.DeviceBody != Symbol.Body)
      Names.push_back(Symbol.Qualified);
  return Names;
}

TEST_F(ParseTest, OnlyBodiesThatDifferOnTheDeviceAreKeptTwice) {
  ParseResult Result = parseText(R"(
    #if __CUDA_ARCH__ >= 700
    #define FAST
    #define WIDTH 8
    #else
    #define WIDTH 1
    #endif
    #define IS_NEW (__CUDA_ARCH__ >= 800)
    #ifdef UNRELATED
    #define OTHER
    #endif
    __device__ void onlyDevice();
    __host__ __device__ void direct() {
    #ifdef __CUDA_ARCH__
      onlyDevice();
      __syncthreads();
    #endif
    }
    __host__ __device__ void skippedDefinition() {
    #if 0
    #elif defined(FAST)
      asm("mov.b64 %0, %0;" : : "l"(0L) "r"(0));
      onlyDevice();
    #endif
    }
    __host__ __device__ int value() { return WIDTH; }
    __host__ __device__ void nested() {
    #if IS_NEW
    #endif
    }
    __host__ __device__ void independent() {
    #ifdef OTHER
    #endif
    }
  )");
  EXPECT_THAT(Result, isFull());
  EXPECT_THAT(withDeviceBody(Result),
              UnorderedElementsAre("direct", "skippedDefinition", "value"));
}

TEST_F(ParseTest, OneParseServesSidesThatDifferInDeviceCodeAlone) {
  unsigned Parses = 0;
  Options.Inspect = [&](clang::ASTContext &) { ++Parses; };
  auto ParsesOf = [&](const Twine &Text) {
    Parses = 0;
    EXPECT_THAT(parseText(("#ifdef __CUDA_ARCH__\n#define N 1\n"
                           "#define ONLY_THERE(Text) Text\n"
                           "#else\n#define N 2\n#define ONLY_THERE(Text)\n"
                           "#endif\n" +
                           Text)
                              .str()),
                isFull());
    return Parses;
  };
  for (StringRef Text :
       {"__global__ void __launch_bounds__(N) f(int *P) { { *P = N; } }",
        "template <int = 1> __device__ auto f() -> int { return N; }",
        "struct S { public: ONLY_THERE(__device__ void operator[](int) const "
        "{}) };",
        "void f() { [] __device__() { return N; }; }"})
    EXPECT_EQ(ParsesOf(Text), 1U) << Text.str();
  for (StringRef Text :
       {"int f() { return N; }", "__device__ __host__ int f() { return N; }",
        "constexpr __device__ int f() { return N; }",
        "__device__ int Table[2] = {N};",
        "struct S { __device__ void f() {} int Field[N]; };",
        "class S { ONLY_THERE(public:) __device__ void f() {} };",
        "void f() { int A = N, B = ([] __device__() {}, 0); }",
        "void f() { auto L = [A = N]() __device__ {}; }",
        "int device(int = N); int f(int device) { return N; }"})
    EXPECT_EQ(ParsesOf(Text), 2U) << Text.str();
  Options.Use.SinglePass = false;
  EXPECT_EQ(ParsesOf("__device__ int f() { return N; }"), 2U);
}

TEST_F(ParseTest, TheDevicePassUsesTheArchitectureOfTheFlags) {
  StringRef Source = R"(
    __device__ void f() {
    #if __CUDA_ARCH__ == 900
    #error Hopper
    #endif
    }
  )";
  EXPECT_THAT(parseText(Source), isFull());
  EXPECT_THAT(parseText(Source, {"-arch=sm_90"}).Problems,
              ElementsAre(Field(&Problem::Cause, "#error Hopper")));
}

TEST_F(ParseTest, OnlyTheProjectSeesNvcc) {
  write("lib/lib.h", "#ifdef __NVCC__\n#error library\n#endif\n");
  EXPECT_THAT(parseText("#include <lib.h>\n"
                        "static_assert(__NVCC__ && __CUDACC_RDC__, \"\");\n"
                        "int List[] = {__CUDA_ARCH_LIST__};\n",
                        {"-isystem", "lib", "-dc"}),
              isFull());
}

TEST_F(ParseTest, PrecompiledHeadersAndPruningChangeNothing) {
  Options.CudaPath = cantFail(findToolkit(""));
  StringRef Source = R"(
    #include <algorithm>
    #include <memory>
    #include <tuple>
    #include <vector>
    struct Buffer { float *Data; Buffer(int N) { cudaMalloc(&Data, N); } };
    __global__ void fill(float *Data) {
    #ifdef __CUDA_ARCH__
      Data[threadIdx.x] = min(1, 2);
    #endif
    }
    void run(std::vector<int> &Sizes) {
      std::for_each(Sizes.begin(), Sizes.end(), [](auto N) {
        auto Both = std::make_pair(std::make_unique<Buffer>(N), std::max(N, 1));
        fill<<<dim3(1, 2), std::get<1>(Both)>>>(Both.first->Data);
      });
    }
  )";
  Options.Use.Pruning = false;
  ParseResult Plain = parseText(Source);
  EXPECT_THAT(Plain, isFull());
  // Reached only through two library templates and a generic lambda.
  EXPECT_THAT(irOf(Plain), AllOf(HasSubstr("launch"), HasSubstr("cudaMalloc")));

  Options.Use.Pruning = true;
  EXPECT_EQ(irOf(parseText(Source)), irOf(Plain));
  Options.CacheDir = path("cache");
  EXPECT_EQ(irOf(parseText(Source)), irOf(Plain));
  EXPECT_EQ(countPrecompiledHeaders(), 2U);
  EXPECT_EQ(irOf(parseText(Source)), irOf(Plain));
}

TEST_F(ParseTest, AMacroGetsItsOwnPrecompiledHeaderOnlyIfThatMentionsIt) {
  Options.CacheDir = path("cache");
  StringRef Source = "static_assert(MY_LEVEL == 2, \"\");";
  EXPECT_THAT(parseText(Source, {"-DMY_LEVEL=1"}), Not(isFull()));
  EXPECT_THAT(parseText(Source, {"-DMY_LEVEL=2"}), isFull());
  EXPECT_EQ(countPrecompiledHeaders(), 1U);

  EXPECT_THAT(parseText("#undef cudaFree\nvoid f() { release(0); }",
                        {"-DcudaFree=release"}),
              isFull());
  EXPECT_EQ(countPrecompiledHeaders(), 2U);
}

TEST_F(ParseTest, ANameThatClashesWithASharedLayerIsNoError) {
  Options.CacheDir = path("cache");
  EXPECT_THAT(parseText("#include <vector>\nusing namespace std;\n"
                        "int map;\nint f() { return map; }"),
              isFull());
}

TEST_F(ParseTest, AProjectsHeaderOverridesAPrecompiledOne) {
  Options.CacheDir = path("cache");
  write("inc/utility", "#include_next <utility>\n#define OVERRIDDEN 1\n");
  EXPECT_THAT(parseText("static_assert(OVERRIDDEN, \"\");", {"-Iinc"}),
              isFull());
}

TEST_F(ParseTest, DependenciesCoverWhatWasReadAndWhatWasNotFound) {
  write("src/deep/found.h", "");
  write("flags.rsp", "-Isrc/first");
  write("src/first/other.h", "");
  std::vector<std::string> Found =
      parseText("#include \"found.h\"", {"@flags.rsp"}).Dependencies;
  EXPECT_THAT(Found,
              IsSupersetOf({path("src/a.cu"), path("src/deep/found.h"),
                            path("src/first/found.h"), path("flags.rsp")}));
  // Only a header that is guessed or missing makes new files matter.
  EXPECT_THAT(Found, Contains(path("src")));
  EXPECT_THAT(parseText("#include \"deep/found.h\"").Dependencies,
              Not(Contains(path("src"))));
  EXPECT_THAT(parseText("#include \"gone.h\"").Dependencies,
              IsSupersetOf({path("src"), path("src/deep")}));
}

TEST_F(ParseTest, IncludedFilesAreThoseEntered) {
  write("src/in.h", "");
  write("src/out.h", "");
  EXPECT_THAT(parseText("#include <vector>\n#include \"in.h\"\n"
                        "#if 0\n#include \"out.h\"\n#endif\n")
                  .IncludedFiles,
              ElementsAre(path("src/a.cu"), path("src/in.h")));
}

TEST_F(ParseTest, DigestsAreOfTheBytesOnDisk) {
  StringRef Header = "\xEF\xBB\xBFvoid f() { k << <1, 1>> >(); }";
  StringRef Source = "__global__ void k();\n#include \"f.h\"";
  write("src/f.h", Header);
  write("flags.rsp", "-DA");
  EXPECT_THAT(parseText(Source, {"@flags.rsp"}).Digests,
              UnorderedElementsAre(Pair(path("src/a.cu"), digest(Source)),
                                   Pair(path("src/f.h"), digest(Header)),
                                   Pair(path("flags.rsp"), digest("-DA"))));
}

TEST_F(ParseTest, AFlagThatClangRejectsCostsNoOther) {
  ParseResult Result = parseText("static_assert(char(-1) > 0);",
                                 {"-march=armv8-a", "-funsigned-char"});
  EXPECT_THAT(parseText("int X;", {"-ftemplate-depth=deep"}).Problems,
              ElementsAre(Field(&Problem::Cause, HasSubstr("deep"))));
  EXPECT_THAT(Result, isFull());
}

} // namespace
} // namespace cuptr::frontend
