// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda_runtime.h>

__global__ void atomicOnLocal_bad(int *counts) {
  int count = counts[0];
  atomicAdd(&count, 1); // expect: address-space local variable 'count'
}

__device__ int *scratch() {
  int values[4] = {};
  int *first = values;
  return first;
}
__global__ void dangling_bad(int *out) {
  *out = scratch()[0]; // expect: address-space lifetime has ended
}

__constant__ int settings[4];
__device__ void clear(int *values) {
  values[0] = 0; // expect: address-space read-only
}
__global__ void constantWrite_bad() { clear(settings); }

__device__ float *saved;
__global__ void produce() {
  __shared__ float sums[32];
  if (threadIdx.x == 0)
    saved = sums;
}
__global__ void consume(float *out) { *out = saved[0]; }
void nextKernel_bad(float *out) {
  float *none = nullptr;
  cudaMemcpyToSymbol(saved, &none, sizeof none);
  produce<<<1, 32>>>();
  consume<<<1, 1>>>(out); // expect: address-space valid only inside 'produce'
}

__device__ int *larger(int *a, int *b) { return *a > *b ? a : b; }
__global__ void withinTheKernel_unknown(int *out) {
  __shared__ int total;
  int a = 1, b = threadIdx.x;
  total = 0;
  atomicAdd(&total, *larger(&a, &b));
  atomicAdd(out, total);
}
