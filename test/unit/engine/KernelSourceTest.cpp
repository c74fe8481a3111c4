#include "checker/engine/program/KernelSource.h"

#include "gmock/gmock.h"

namespace cuptr::engine {
namespace {

std::vector<int64_t> sizesIn(llvm::StringRef Source) {
  const std::optional<KernelSignature> Found = findKernelIn(Source, "k");
  std::vector<int64_t> Sizes;
  if (!Found)
    return {-1};
  for (const KernelSignature::Parameter &Parameter : Found->Parameters)
    Sizes.push_back(Parameter.Size);
  return Sizes;
}

using testing::ElementsAre;

TEST(KernelSource, ReadsPtx) {
  EXPECT_THAT(
      sizesIn(".entry j() {} .entry k(.param .u64 .ptr .align 1 a, // b,\n"
              ".param .align 8 .b8 c[24], .param .f32 d) {}"),
      ElementsAre(8, 24, 4));
}

TEST(KernelSource, ReadsCuda) {
  EXPECT_THAT(
      sizesIn("__global__ void k(const float *a, long long n, real x) {}"),
      ElementsAre(8, 8, 0));
  EXPECT_THAT(sizesIn("__global__ void k(void) {}"), ElementsAre());
}

TEST(KernelSource, GivesUpWhereThePreprocessorDecides) {
  for (const char *Source :
       {"__global__ void k(PARAMETERS) {}", "__global__ void k(int a",
        "__device__ void k(int a) {}",
        "#if A\n__global__ void k(int a)\n#else\n__global__ void "
        "k()\n#endif\n{}"})
    EXPECT_THAT(sizesIn(Source), ElementsAre(-1)) << Source;
}

} // namespace
} // namespace cuptr::engine
