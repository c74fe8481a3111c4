#include "checker/frontend/command/CompileFlags.h"

#include "checker/frontend/command/CompilerMacros.h"
#include "checker/frontend/parse/StockCommand.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace testing;

namespace cuptr::frontend {
namespace {

using Words = std::vector<std::string>;

class FlagsTest : public Test {
protected:
  CompileFlags translate(StringRef Compiler, Words Flags,
                         StringRef File = "/p/a.cu", Words Extra = {}) {
    return translateFlags({File.str(), "/p/build", Compiler.str(),
                           std::move(Flags), std::move(Extra)},
                          Files);
  }
  CompileFlags nvcc(Words Flags) { return translate("nvcc", std::move(Flags)); }

  void write(StringRef Path, StringRef Text) {
    Files.addFile(Path, 0, MemoryBuffer::getMemBufferCopy(Text));
  }

  vfs::InMemoryFileSystem Files;
};

auto isDir(IncludeDir::Group Kind, const char *Path) {
  return FieldsAre(Kind, Path);
}

unsigned archOf(const CompileFlags &Flags) {
  return compilerMacros(Flags, "", {}, Pass::Device)["__CUDA_ARCH__"].at(0);
}

auto hasCause(const char *Part) {
  return Field(&Problem::Cause, HasSubstr(Part));
}

TEST_F(FlagsTest, MacrosInEverySpelling) {
  EXPECT_THAT(
      nvcc({"-DA", "-D", "B=1", "-D=C", "--define-macro", "D",
            "--define-macro=E=2", "-UA", "--undefine-macro=B,C"})
          .Macros,
      ElementsAre("-DA", "-DB=1", "-DC", "-DD", "-DE=2", "-UA", "-UB", "-UC"));
}

TEST_F(FlagsTest, CommasSeparateMacrosOnlyForNvcc) {
  EXPECT_THAT(nvcc({"-DA=1,B=2"}).Macros, ElementsAre("-DA=1", "-DB=2"));
  EXPECT_THAT(
      nvcc({R"(-DA=x\,y)", R"(-DB="x,y")", "-DC(a,b)=a", "-DD=1,2"}).Macros,
      ElementsAre("-DA=x,y", R"(-DB="x,y")", "-DC(a,b)=a", "-DD=1,2"));
  EXPECT_THAT(translate("g++", {"-DA=1,B=2"}).Macros, ElementsAre("-DA=1,B=2"));
}

TEST_F(FlagsTest, FoldersStartAtTheJobsDirectory) {
  EXPECT_THAT(
      nvcc({"-Ia,b", "-isystem=/s", "-isystem/t", "-iquote", "q"}).IncludeDirs,
      ElementsAre(isDir(IncludeDir::Angled, "/p/build/a"),
                  isDir(IncludeDir::Angled, "/p/build/b"),
                  isDir(IncludeDir::System, "/s"),
                  isDir(IncludeDir::System, "/t"),
                  isDir(IncludeDir::Quoted, "/p/build/q")));
}

TEST_F(FlagsTest, HostCompilerOptionsAreRead) {
  CompileFlags Flags = nvcc({"-Xcompiler", "-DA -Wall,-fopenmp",
                             "-Xcompiler=\"-funsigned-char -fPIC\""});
  EXPECT_THAT(Flags.Macros, ElementsAre("-DA", StartsWith("-D_OPENMP=")));
  EXPECT_THAT(Flags.ClangOptions, ElementsAre("-funsigned-char"));
  EXPECT_THAT(Flags.Remarks, IsEmpty());
}

TEST_F(FlagsTest, ValuesOfDroppedOptionsAreNotFlags) {
  CompileFlags Flags =
      nvcc({"-Xptxas", "-DA", "-Xlinker", "-Ib", "-Werror", "all-warnings",
            "-Werror", "-DC", "-t4", "-O3", "-lcuda", "-o", "a.o"});
  EXPECT_THAT(Flags.Macros, ElementsAre("-DC"));
  EXPECT_THAT(Flags.IncludeDirs, IsEmpty());
  EXPECT_THAT(Flags.Remarks, IsEmpty());
}

TEST_F(FlagsTest, TheHighestArchitectureIsParsed) {
  CompileFlags Flags =
      nvcc({"-gencode", "arch=compute_90a,code=sm_90a",
            "--generate-code=arch=compute_75,code=[compute_75,sm_75]"});
  EXPECT_EQ(archOf(Flags), 900U);
  EXPECT_THAT(nvccOptionMacros(Flags, "")["__CUDA_ARCH_LIST__"],
              ElementsAre(750, 900));
  EXPECT_EQ(archOf(nvcc({"-arch=native"})), 750U);
  EXPECT_EQ(archOf(translate("clang++", {"--cuda-gpu-arch=sm_70"})), 700U);
}

TEST_F(FlagsTest, TheUsersArchitectureReplacesTheDatabases) {
  EXPECT_EQ(
      archOf(translate("nvcc", {"-arch=all"}, "/p/a.cu", {"-arch=sm_80"})),
      800U);
}

TEST_F(FlagsTest, ThePreprocessorsOwnOptionsAreRead) {
  EXPECT_THAT(translate("g++", {"-Wp,-DA,-UB", "-Xpreprocessor", "-D",
                                "-Xpreprocessor", "C", "-Xclang", "-DD"})
                  .Macros,
              ElementsAre("-DA", "-UB", "-DC", "-DD"));
}

TEST_F(FlagsTest, EachCompilerHasItsOwnMacros) {
  auto MacrosOf = [&](StringRef Compiler, Words Flags) {
    return compilerMacros(translate(Compiler, std::move(Flags)), "",
                          {"/usr/lib/gcc/x86_64-linux-gnu/12/../include"},
                          Pass::Host);
  };
  EXPECT_THAT(MacrosOf("nvcc", {}), Contains(Pair("__clang__", IsEmpty())));
  EXPECT_THAT(MacrosOf("nvcc", {})["__GNUC__"], ElementsAre(12));
  EXPECT_THAT(MacrosOf("nvcc", {"-ccbin", "g++-9"})["__GNUC__"],
              ElementsAre(9));
  EXPECT_FALSE(MacrosOf("nvcc", {"-ccbin=clang++"}).contains("__clang__"));
  EXPECT_THAT(MacrosOf("clang++", {}), IsEmpty());
}

TEST_F(FlagsTest, OptionsAnnounceThemselves) {
  EXPECT_THAT(nvcc({"-rdc=true", "-G", "--expt-extended-lambda",
                    "--default-stream", "per-thread"})
                  .NvccMacros,
              IsSupersetOf({Key("__CUDACC_RDC__"), Key("__CUDACC_DEBUG__")}));
  EXPECT_FALSE(nvcc({"-rdc=false"}).NvccMacros.contains("__CUDACC_RDC__"));
}

TEST_F(FlagsTest, LanguageComesFromTheNameOrTheFlags) {
  EXPECT_EQ(translate("", {}, "/p/a.h").Lang, Language::Cuda);
  EXPECT_EQ(translate("nvcc", {}, "/p/a.cpp").Lang, Language::Cxx);
  EXPECT_EQ(translate("nvcc", {"-x", "cu"}, "/p/a.cpp").Lang, Language::Cuda);
  EXPECT_EQ(translate("bin/nvcc_wrapper", {}, "/p/a.cc").Lang, Language::Cuda);
  EXPECT_EQ(translate("nvcc_wrapper", {"--host-only"}, "/p/a.cc").Lang,
            Language::Cxx);
  EXPECT_EQ(translate("gcc", {}, "/p/a.c").Lang, Language::C);
  EXPECT_EQ(translate("g++", {}, "/p/a.c").Lang, Language::Cxx);
}

TEST_F(FlagsTest, EachLanguageTakesItsOwnStandard) {
  Words Both = {"-std=c++20", "-std=c99"};
  EXPECT_EQ(translate("", {}, "/p/a.cu", Both).Standard, "c++20");
  EXPECT_EQ(translate("", {}, "/p/a.c", Both).Standard, "c99");
  EXPECT_EQ(nvcc({"--std", "c++03"}).Standard, "gnu++11");
  EXPECT_THAT(nvcc({"-std=c++99"}).Remarks, ElementsAre(HasSubstr("c++99")));
}

TEST_F(FlagsTest, AnUnknownFlagIsARemarkAndAnUnfinishedOneAGap) {
  CompileFlags Flags = nvcc({"--no-such-flag", "-DA", "-I"});
  EXPECT_THAT(Flags.Macros, ElementsAre("-DA"));
  EXPECT_THAT(Flags.Remarks,
              ElementsAre("unknown flag '--no-such-flag' is ignored"));
  EXPECT_THAT(Flags.Gaps, ElementsAre(hasCause("flag '-I' has no value")));
}

TEST_F(FlagsTest, OptionsFilesNestAndMayBeSavedByWindows) {
  write("/p/build/a.rsp", "\xEF\xBB\xBF-I\"my dir\"\r\n@b.rsp\r\n");
  write("/p/build/b.rsp", StringRef("\xFF\xFE-\0D\0B\0", 8));
  CompileFlags Flags = nvcc({"--options-file", "a.rsp"});
  EXPECT_THAT(Flags.IncludeDirs,
              ElementsAre(isDir(IncludeDir::Angled, "/p/build/my dir")));
  EXPECT_THAT(Flags.Macros, ElementsAre("-DB"));
  EXPECT_THAT(Flags.OptionFiles,
              ElementsAre("/p/build/a.rsp", "/p/build/b.rsp"));
}

TEST_F(FlagsTest, BadOptionsFilesAreGaps) {
  EXPECT_THAT(nvcc({"-optf", "gone.rsp"}).Gaps,
              ElementsAre(hasCause("'/p/build/gone.rsp': No such file")));
  write("/p/build/loop.rsp", "@loop.rsp @loop.rsp @loop.rsp");
  EXPECT_THAT(nvcc({"@loop.rsp"}).Gaps, ElementsAre(hasCause("names itself")));
  for (int Level = 0; Level < 40; ++Level)
    write(formatv("/p/build/{0}", Level).str(),
          formatv("@{0} @{0}", Level + 1).str());
  EXPECT_THAT(nvcc({"@0"}).Gaps, Contains(hasCause("too many")));
}

TEST_F(FlagsTest, NothingThatRunsLoadsOrWritesGetsThrough) {
  Words Flags = {"-fplugin=BAD",
                 "-fpass-plugin=BAD",
                 "-Xclang",
                 "-load",
                 "-Xclang",
                 "BAD",
                 "--config=BAD",
                 "-specs=BAD",
                 "-B",
                 "BAD",
                 "-ccbin",
                 "BAD",
                 "-o",
                 "BAD",
                 "-MD",
                 "-MF",
                 "BAD",
                 "-Wp,-MD,BAD",
                 "-include-pch",
                 "BAD",
                 "-ivfsoverlay",
                 "BAD",
                 "-fmodules-cache-path=BAD",
                 "-ftime-trace=BAD",
                 "-Xcompiler=-fplugin=BAD",
                 "--offload-arch-tool=BAD"};
  for (const char *Compiler : {"BAD/nvcc", "BAD/clang++"}) {
    Words Remarks;
    EXPECT_THAT(stockCommand({"/p/a.cu", "/p", Compiler, Flags, Flags}, "",
                             "/out", Remarks),
                Each(Not(HasSubstr("BAD"))));
  }
}

} // namespace
} // namespace cuptr::frontend
