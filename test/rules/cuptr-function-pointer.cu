// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda_runtime.h>

using Operation = int (*)(int);
__host__ __device__ int twice(int x) { return 2 * x; }
__global__ void apply(Operation operation, int *value) { *value = operation(*value); }
__global__ void store(Operation *slot) { *slot = twice; }
__device__ const Operation twiceOnDevice = twice;

void hostAddress_bad(int *value) {
  apply<<<1, 1>>>(twice, value); // expect: function-pointer the host's address of 'twice'
}
int deviceAddress_bad() {
  Operation *slot;
  cudaMallocManaged(&slot, sizeof *slot);
  store<<<1, 1>>>(slot);
  cudaDeviceSynchronize();
  return (*slot)(1); // expect: function-pointer the device's address
}
void fetched_unknown(int *value) {
  Operation operation = twice;
  cudaMemcpyFromSymbol(&operation, twiceOnDevice, sizeof operation);
  apply<<<1, 1>>>(operation, value);
}
void kernelPointer_ok(Operation *slot) {
  void (*kernel)(Operation *) = store;
  kernel<<<1, 1>>>(slot);
}
