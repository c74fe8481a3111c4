// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda.h>
#include <cuda_runtime.h>

void swapped_bad() {
  int host[4] = {}, *device;
  cudaMalloc(&device, 16);
  for (int pass = 0; pass < 2; ++pass)
    cudaMemcpy(host, device, 16, cudaMemcpyHostToDevice); // expect: memcpy-direction the destination of 'cudaMemcpy' must be device memory
}
void deviceAsHost_bad() {
  int *from, *to;
  cudaMalloc(&from, 16);
  cudaMalloc(&to, 16);
  cudaMemcpy(to, from, 16, cudaMemcpyHostToDevice); // expect: memcpy-direction the source
}
void memset_bad() {
  int host[4];
  cudaMemset(host, 0, sizeof host); // expect: memcpy-direction 'cudaMemset'
}
void driver_bad(CUdeviceptr to) {
  CUdeviceptr from;
  cuMemAlloc(&from, 16);
  cuMemcpyHtoD(to, (void *)from, 16); // expect: memcpy-direction 'cuMemcpyHtoD'
}
void anyKind_ok(cudaMemcpyKind kind) {
  int host[4] = {}, *device, *pinned, *managed;
  cudaMalloc(&device, 16);
  cudaMallocHost(&pinned, 16);
  cudaMallocManaged(&managed, 16);
  cudaMemcpy(host, device, 16, cudaMemcpyDefault);
  cudaMemcpy(host, device, 16, kind);
  cudaMemcpy(pinned, managed, 16, cudaMemcpyDeviceToDevice);
  cudaMemcpy(pinned, managed, 16, cudaMemcpyHostToHost);
  cudaMemcpy(host, device, 0, cudaMemcpyHostToDevice);
}
