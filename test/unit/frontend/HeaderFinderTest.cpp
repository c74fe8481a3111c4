#include "checker/frontend/headers/HeaderFinder.h"

#include "test/unit/scan/ScratchFolder.h"

using namespace llvm;

namespace cuptr::frontend {
namespace {

class HeaderFinderTest : public scan::ScratchFolder {
protected:
  /// The guess for `#include Name` in tree/app/src/a.cu, relative to the tree.
  std::string guess(StringRef Name) {
    CompileJob Job{.File = write("tree/app/src/a.cu", ""),
                   .SearchRoots = {path("tree")}};
    auto Header = HeaderFinder(Job, {}, {}).guess(Name, Job.File).Found;
    return Header ? Header->Path.substr(path("tree/").size()) : "none";
  }
};

TEST_F(HeaderFinderTest, TheNearestMatchWins) {
  write("tree/util.h", "");
  write("tree/other/util.h", "");
  write("tree/app/include/deep/util.h", "");
  EXPECT_EQ(guess("util.h"), "app/include/deep/util.h");
}

TEST_F(HeaderFinderTest, TheWholeNameMustMatch) {
  write("tree/app/util.h", "");
  write("tree/lib/math/util.h", "");
  EXPECT_EQ(guess("math/util.h"), "lib/math/util.h");
  EXPECT_EQ(guess("../../math/util.h"), "lib/math/util.h");
  EXPECT_EQ(guess("net/util.h"), "none");
}

TEST_F(HeaderFinderTest, WindowsSpellings) {
  write("tree/app/Include/Util.h", "");
  EXPECT_EQ(guess("..\\include\\UTIL.H"), "app/src/../Include/Util.h");
}

TEST_F(HeaderFinderTest, StaysInsideTheRootsAndOutOfLinks) {
  write("outside/util.h", "");
  write("tree/.hidden/util.h", "");
  ASSERT_FALSE(sys::fs::create_link(Root, path("tree/loop")));
  EXPECT_EQ(guess("util.h"), "none");
}

} // namespace
} // namespace cuptr::frontend
