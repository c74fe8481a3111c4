// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda_runtime.h>

__device__ int limit, result, cells[8], copied[8];
__device__ float *buffer;
__global__ void use() { result = limit + cells[0] + copied[0] + buffer[0]; }
__global__ void bump(int *values) { values[threadIdx.x] += 1; }

void write_bad() {
  limit = 4; // expect: device-symbol-on-host writes the host's shadow of __device__ variable 'limit'
}
int read_bad() {
  return result; // expect: device-symbol-on-host reads the host's shadow
}
void argument_bad() {
  bump<<<1, 8>>>(cells); // expect: device-symbol-on-host kernel 'bump'
}
void copy_bad(int *host) {
  cudaMemcpy(host, copied, 32, cudaMemcpyDeviceToHost); // expect: device-symbol-on-host expects device memory
}
void allocate_bad() {
  cudaMalloc(&buffer, 64); // expect: device-symbol-on-host 'cudaMalloc' writes
}

__device__ int resolved[8];
void address_ok() {
  int *address;
  cudaGetSymbolAddress((void **)&address, resolved);
  bump<<<1, 8>>>(address);
}

// No kernel names it, so the qualifier is the mistake.
__device__ int *hostOnly;
void shadowAsVariable_bad() {
  cudaMalloc(&hostOnly, 32); // expect: device-symbol-on-host
  bump<<<1, 8>>>(hostOnly);
}

__constant__ int mirrored;
__device__ const int weights[2] = {1, 2};
__managed__ int both;
__global__ void useOthers(int *out) { *out = mirrored + weights[threadIdx.x] + both; }
int others_ok(int index) {
  mirrored = 3;
  cudaMemcpyToSymbol(mirrored, &mirrored, sizeof mirrored);
  both = 1;
  return weights[index] + mirrored;
}
