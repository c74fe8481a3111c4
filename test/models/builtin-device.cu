// Everyday CUDA parses with the built-in headers alone, in both passes.

// DEFINE: %{parse} = clang -x cuda -nocudainc -nocudalib -fgpu-rdc -fsyntax-only \
// DEFINE:   -Wno-unknown-cuda-version -isystem %root/checker/frontend/headers/builtin -include cuda_runtime.h %s
// RUN: %{parse} --cuda-host-only -std=c++11
// RUN: %{parse} --cuda-device-only --offload-arch=sm_80 -std=c++20

#include <algorithm>
#include <complex>
#include <cooperative_groups.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <math_constants.h>

namespace cg = cooperative_groups;

static_assert(alignof(float4) == 16 && sizeof(float3) == 12, "");
static_assert(alignof(half2) == 4 && alignof(uchar4) == 4, "");
static_assert(dim3(2).y == 1, "");

__managed__ int total;
__constant__ float weights[4];

__global__ void child(float *out) { out[threadIdx.x] = CUDART_PI_F; }

__global__ void __launch_bounds__(128, 2)
    parent(float *out, half2 *pairs, cudaTextureObject_t image,
           cudaSurfaceObject_t canvas) {
  __shared__ __align__(16) float tile[128];
  unsigned index = min(blockIdx.x * blockDim.x + threadIdx.x, 127);
  tile[index] =
      std::sqrt(__ldg(out)) + rsqrt(weights[0]) + __expf(1) + std::max(1, 2);
  __syncthreads();
  atomicAdd(&total, __popc(__ballot_sync(~0U, index < warpSize)));

  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  *out = cg::reduce(warp, __shfl_xor_sync(~0U, tile[0], 1), cg::plus<float>());
  pairs[0] += __floats2half2_rn(1, __bfloat162float(__float2bfloat16(2)));
  surf2Dwrite(make_float2(tex2D<float>(image, 0, 0), 0), canvas, 0, 0);

  int *cells = new int[2];
  void *bytes = std::malloc(8);
  assert(bytes);
  memcpy(bytes, memset(cells, 0, 8), 8);
  printf("%lld\n", clock64());
  free(bytes);
  delete[] cells;
  child<<<1, 32, 0, cudaStreamTailLaunch>>>(out);
}

void run(const float (&values)[4]) {
  float *out;
  cudaMalloc(&out, max(sizeof values, 512L));
  cudaMemcpyToSymbol(weights, values, sizeof values);
  parent<<<dim3(2, 2), 128>>>(out, nullptr, 0, 0);
  cudaLaunchConfig_t config = {};
  cudaLaunchKernelEx(&config, child, out);
}

texture<uchar4, 2, cudaReadModeNormalizedFloat> picture;

__global__ void sample(float4 *out) { *out = tex2D(picture, 0, 0); }

void runOnOlderToolkits(uchar4 *pixels, const cudaDeviceProp &device) {
  cudaMemPrefetchAsync(pixels, 256, 0);
  cudaBindTexture2D(nullptr, picture, pixels, 8, 8, 32);
  if (!device.deviceOverlap)
    cudaThreadSynchronize();
}
