// A program that asks whether kernels may use pageable memory needs no option.
// RUN: %verify %s
#include <cuda_runtime.h>

__global__ void touch(int *values) { *values = 1; }

void byProperty_unknown() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  if (properties.pageableMemoryAccess)
    touch<<<1, 1>>>(new int);
}
void wrongBranch_bad() {
  int supported;
  cudaDeviceGetAttribute(&supported, cudaDevAttrPageableMemoryAccess, 0);
  if (supported)
    touch<<<1, 1>>>(new int);
  else
    touch<<<1, 1>>>(new int); // expect: host-pointer-to-kernel
}
