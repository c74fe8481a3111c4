#include "checker/frontend/command/Toolkit.h"

#include "test/unit/scan/ScratchFolder.h"

#include "gmock/gmock.h"

using namespace llvm;
using namespace testing;

namespace cuptr::frontend {
namespace {

using ToolkitTest = scan::ScratchFolder;

std::string found(StringRef Option) {
  Expected<std::string> Root = findToolkit(Option);
  return Root ? *Root : toString(Root.takeError());
}

TEST_F(ToolkitTest, NoneSelectsTheBuiltInDeclarations) {
  EXPECT_EQ(found("none"), "");
}

TEST_F(ToolkitTest, HeadersAloneSufficeInCondasLayout) {
  std::string Include = "targets/x86_64-linux/include";
  write(Include + "/cuda_runtime.h", "");
  write(Include + "/crt/host_defines.h", "");
  write(Include + "/cuda_runtime_api.h", "#define CUDART_VERSION  12080\n");
  EXPECT_EQ(found(Root), Root);
  EXPECT_EQ(toolkitIncludeDir(Root), path(Include));
  EXPECT_EQ(toolkitVersion(Root), 12080U);
}

TEST_F(ToolkitTest, ABadRootNamesWhatIsMissing) {
  EXPECT_THAT(found(path("gone")), HasSubstr("is not a folder"));
  EXPECT_THAT(found(Root), HasSubstr("has no include/cuda_runtime.h"));
  write("include/cuda_runtime.h", "");
  EXPECT_THAT(found(Root), HasSubstr("has no include/crt"));
}

} // namespace
} // namespace cuptr::frontend
