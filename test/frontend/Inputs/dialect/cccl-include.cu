// CUDA 13 moved Thrust/CUB/libcu++ to include/cccl; nvcc adds that directory,
// clang does not.
#include <cuda/std/cstdint>
__global__ void fill(cuda::std::int32_t *p) {
  p[threadIdx.x] = 1;
}
