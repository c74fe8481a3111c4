// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda_runtime.h>
#include <memory>

__global__ void touch(int *values) { *values = 1; }

void launch_bad(int *device) {
  cudaFree(device);
  touch<<<1, 1>>>(device); // expect: use-after-free kernel 'touch'
}
void twice_bad(int *device) {
  if (device)
    cudaFree(device);
  if (device)
    cudaFree(device); // expect: use-after-free a second time
}
int reset_bad() {
  int *pinned;
  cudaMallocHost(&pinned, 4);
  cudaDeviceReset();
  return *pinned; // expect: use-after-free host code
}
void nextIteration_bad(int *device, int n) {
  for (int i = 0; i < n; ++i) {
    cudaMemset(device, 0, 4); // expect: use-after-free 'cudaMemset'
    cudaFree(device);
  }
}
void lastOwner_bad() {
  int *device;
  cudaMalloc(&device, 4);
  std::shared_ptr<int> first(device, cudaFree), second = first;
  first.reset();
  touch<<<1, 1>>>(device);
  second.reset();
  cudaMemset(device, 0, 4); // expect: use-after-free
}

void eitherPath_unknown(int *device, bool early) {
  if (early)
    cudaFree(device);
  if (!early)
    touch<<<1, 1>>>(device);
}
void lastIteration_unknown(int *device, int n) {
  for (int i = 0; i < n; ++i) {
    touch<<<1, 1>>>(device);
    if (i == n - 1)
      cudaFree(device);
  }
}
void reallocated_unknown(int *device, int n) {
  for (int i = 0; i < n; ++i) {
    cudaFree(device);
    cudaMalloc(&device, 4 * i + 4);
    touch<<<1, 1>>>(device);
  }
  cudaFree(device);
}
void otherDevice_ok() {
  int *device;
  cudaMalloc(&device, 4);
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaFree(device);
}
void graphAllocation_ok(cudaStream_t stream, cudaGraphExec_t graph) {
  int *device;
  cudaMallocAsync(&device, 4, stream);
  cudaFreeAsync(device, stream);
  cudaGraphLaunch(graph, stream);
  touch<<<1, 1>>>(device);
}
