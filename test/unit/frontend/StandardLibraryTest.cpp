#include "checker/frontend/command/StandardLibrary.h"

#include "test/unit/scan/ScratchFolder.h"

#include "gmock/gmock.h"

using namespace llvm;
using namespace testing;

namespace cuptr::frontend {
namespace {

struct StandardLibraryTest : scan::ScratchFolder {
  /// Returns the option that names it.
  std::string addGcc(const std::string &Triple, const std::string &Version,
                     bool HasCxx = true) {
    const std::string Folder = "lib/gcc/" + Triple + "/" + Version;
    write(Folder + "/crtbegin.o", "");
    if (HasCxx)
      write("include/c++/" + Version + "/cstddef", "");
    return "--gcc-install-dir=" + path(Folder);
  }

  std::vector<std::string> optionsFor(StringRef Compiler) {
    Flags.HostCompiler = write(Compiler, "");
    return standardLibraryOptions(Flags, "");
  }

  CompileFlags Flags;
};

TEST_F(StandardLibraryTest, TakesTheNewestGccThatHasHeadersForThisMachine) {
  addGcc("x86_64-linux-gnu", "9");
  const std::string Right = addGcc("x86_64-linux-gnu", "11");
  addGcc("x86_64-linux-gnu", "12", /*HasCxx=*/false);
  addGcc("x86_64-w64-mingw32", "13");
  addGcc("riscv64-linux-gnu", "14");
  EXPECT_THAT(optionsFor("bin/g++"), ElementsAre(Right));
}

TEST_F(StandardLibraryTest, TakesTheVersionThatTheCompilerIsNamedFor) {
  const std::string Old = addGcc("x86_64-redhat-linux", "8.5.0");
  const std::string New = addGcc("x86_64-redhat-linux", "13");
  EXPECT_THAT(optionsFor("bin/g++-8"), ElementsAre(Old));
  EXPECT_THAT(optionsFor("bin/clang++-8"), ElementsAre(New));
  Flags.HostCompiler = path("bin");
  EXPECT_THAT(standardLibraryOptions(Flags, ""), ElementsAre(New));
}

TEST_F(StandardLibraryTest, CondasCompilerBringsItsOwnCLibrary) {
  const std::string Triple = "x86_64-conda-linux-gnu";
  const std::string Option = addGcc(Triple, "14.4.0", /*HasCxx=*/false);
  write("lib/gcc/" + Triple + "/14.4.0/include/c++/cstddef", "");
  write(Triple + "/sysroot/usr/include/stdlib.h", "");
  EXPECT_THAT(optionsFor("bin/" + Triple + "-c++"),
              ElementsAre(Option, "--sysroot=" + path(Triple + "/sysroot")));
}

TEST_F(StandardLibraryTest, TheFlagsOwnChoiceStands) {
  addGcc("x86_64-linux-gnu", "12");
  for (const char *Option :
       {"--sysroot=/a", "--gcc-toolchain=/a", "-stdlib=libc++"}) {
    Flags.ClangOptions = {Option};
    EXPECT_THAT(optionsFor("bin/g++"), IsEmpty());
  }
}

} // namespace
} // namespace cuptr::frontend
