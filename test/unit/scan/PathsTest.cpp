#include "checker/support/Paths.h"
#include "test/unit/scan/ScratchFolder.h"

namespace cuptr::scan {
namespace {

TEST(Paths, CompareByWholeFolders) {
  EXPECT_TRUE(isUnder("/a/b/c.cu", "/a/b"));
  EXPECT_TRUE(isUnder("/a", "/"));
  EXPECT_FALSE(isUnder("/a/bc/d.cu", "/a/b"));
  EXPECT_EQ(commonAncestor("/a/b/c.cu", "/a/bc/d.cu"), "/a");
  EXPECT_EQ(commonAncestor("/a", "/b"), "/");
}

using ProjectTop = ScratchFolder;

TEST_F(ProjectTop, IsWhereTheBuildFilesEnd) {
  write("unpacked/Makefile", "");
  write("unpacked/src/CMakeLists.txt", "");
  EXPECT_EQ(topOfBuildFiles(path("unpacked/src/gpu")), path("unpacked"));
  EXPECT_EQ(topOfBuildFiles(path("unpacked/x/y")), path("unpacked/x/y"));
}

} // namespace
} // namespace cuptr::scan
