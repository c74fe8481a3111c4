// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda_runtime.h>

__global__ void touch(int *values, int n) {
  if (threadIdx.x < n)
    values[threadIdx.x] = 1;
}
__global__ void optional(int *values, const int *flags, bool wanted, float weight) {
  if (values)
    values[0] = 1;
  if (wanted || flags[threadIdx.x])
    values[1] = 1;
  if (weight != 0)
    values[2] = 1;
}

void unset_bad(int n) {
  int *device;
  touch<<<1, 32>>>(device, n); // expect: unallocated-pointer never set
}
static void allocate(int *device) { cudaMalloc(&device, 128); }
void byValue_bad() {
  int *device = nullptr;
  allocate(device);
  cudaMemset(device, 0, 128); // expect: unallocated-pointer a null pointer
}
void missingAddressOf_bad() {
  int *device = nullptr;
  cudaMalloc((void **)device, 128); // expect: unallocated-pointer store its result
}

void guarded_unknown(const int *flags, bool wanted) {
  optional<<<1, 32>>>(nullptr, flags, wanted, 0);
  touch<<<1, 32>>>(nullptr, 0);
}
void sometimesAllocated_unknown(int n, bool other) {
  int *device = nullptr;
  if (n > 0)
    cudaMalloc(&device, 4 * n);
  if (other)
    touch<<<1, 32>>>(device, n);
  if (n <= 0)
    cudaMemset(device, 0, 4 * n);
}
void allocateElsewhere(int **device);
void unknownAllocator_unknown() {
  int *device;
  allocateElsewhere(&device);
  touch<<<1, 32>>>(device, 32);
}
