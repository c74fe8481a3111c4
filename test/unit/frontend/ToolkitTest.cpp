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

TEST_F(ToolkitTest, WheelsOfCuda13ShareAFolder) {
  const std::string Wheels = "lib/python3.12/site-packages/nvidia";
  write(Wheels + "/cu13/include/cuda_runtime.h", "");
  write(Wheels + "/cudnn/include/cudnn.h", "");
  write(Wheels + "/cuda_nvcc/include/crt/host_defines.h", "");
  // That `crt` is CUDA 12's.
  EXPECT_THAT(found(Root), HasSubstr("'nvidia-cuda-crt' wheel"));
  write(Wheels + "/cu13/include/crt/host_defines.h", "");
  for (const std::string &Named : {Root, path(Wheels), path(Wheels + "/cu13/"),
                                   path("lib/python3.12/site-packages")})
    EXPECT_EQ(found(Named), path(Wheels + "/cu13"));
  EXPECT_THAT(otherWheelIncludeDirs(found(Root)),
              ElementsAre(path(Wheels + "/cudnn/include")));
}

TEST_F(ToolkitTest, WheelsOfCuda12HaveAFolderEach) {
  write("nvidia/cuda_runtime/include/cuda_runtime.h", "");
  write("nvidia/cublas/include/cublas.h", "");
  EXPECT_THAT(found(Root), HasSubstr("'nvidia-cuda-nvcc-cu12' wheel"));
  write("nvidia/cuda_nvcc/include/crt/host_defines.h", "");
  EXPECT_EQ(found(Root), path("nvidia/cuda_runtime"));
  EXPECT_THAT(otherWheelIncludeDirs(found(Root)),
              ElementsAre(path("nvidia/cublas/include"),
                          path("nvidia/cuda_nvcc/include")));
}

TEST_F(ToolkitTest, TheNewestWheelsWin) {
  for (auto [Wheel, Version] : {std::pair("cu13", "13000"),
                                {"cu14", "14000"},
                                {"cuda_runtime", "12080"}}) {
    const std::string Include = "nvidia/" + std::string(Wheel) + "/include/";
    write(Include + "cuda_runtime.h", "");
    write(Include + "crt/host_defines.h", "");
    write(Include + "cuda_runtime_api.h",
          "#define CUDART_VERSION " + std::string(Version));
  }
  EXPECT_EQ(found(Root), path("nvidia/cu14"));
}

} // namespace
} // namespace cuptr::frontend
