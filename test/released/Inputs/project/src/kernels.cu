#include <cstdlib>

__global__ void fill(float *out) { *out = 1; }
__global__ void twice(float *values) { *values *= 2; }
__global__ void wide(float4 *out) {
  __shared__ float tile[64];
  *out = *(float4 *)tile;
}

void severalKernels() {
  float *host = (float *)malloc(4);
  fill<<<1, 1>>>(host);
  twice<<<1, 1>>>(host);
  fill<<<1, 1>>>(host);
  host = (float *)malloc(8);
  fill<<<1, 1>>>(host);
  twice<<<1, 1>>>(host);
}

void strict() {
  float4 *out;
  cudaMalloc(&out, 16);
  wide<<<1, 1>>>(out);
}

void release(int) { int *p; cudaMallocHost(&p, 4); cudaFree(p /* pinned */); }
void release(long) {
  int *p;
  cudaMallocHost(&p, 4);
  cudaFree( \
      p // with a "quote"
#if 1 // and a directive
      + 0'0 * sizeof "/* text */"
#endif
  );
}
