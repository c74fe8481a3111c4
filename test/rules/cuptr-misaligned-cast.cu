// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cstdint>
#include <cuda_runtime.h>

__global__ void vectorLoad(const float *in, float4 *out) {
  *out = *reinterpret_cast<const float4 *>(in); // expect: misaligned-cast 4 past a multiple of 16
}
void offsetFromHost_bad(float4 *out) {
  float *data;
  cudaMalloc(&data, 256);
  vectorLoad<<<1, 1>>>(data + 4, out);
  vectorLoad<<<1, 1>>>(data + 1, out);
}

__global__ void byteOffset_bad(float *data) {
  *(int *)((char *)data + 2) = 0; // expect: misaligned-cast 2 past a multiple of 4
}
__global__ void threadStride_bad(char *bytes, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    *(int *)(bytes + 3 * i) = 0; // expect: misaligned-cast when threadIdx.x is 1
}
__global__ void loopStride_bad(float *data, int n) {
  for (int i = 0; i < n; i += 2)
    *(float4 *)(data + i) = {}; // expect: misaligned-cast 8 past a multiple of 16
}
__global__ void sharedBytes_bad(double *out) {
  __shared__ char flags[5], raw[64];
  flags[threadIdx.x] = raw[threadIdx.x] = 1;
  *out = ((double *)raw)[threadIdx.x] + flags[0]; // expect: misaligned-cast only 1-byte aligned
}

// With nothing before it, the array starts the block's shared memory.
__global__ void loneSharedBytes_unknown(double *out) {
  __shared__ char raw[64];
  *out = ((double *)raw)[threadIdx.x];
}
__global__ void unknownOffset_unknown(char *bytes, int offset) { *(int *)(bytes + offset) = 0; }
__device__ void unknownBase_unknown(float *data) { *(float4 *)(data + 1) = {}; }
__device__ void unknownBase_bad(float *data, int n) {
  for (int i = 0; i < n; i += 2)
    *(float4 *)(data + i) = {}; // expect: misaligned-cast moves by 8 bytes
}
// With no launch in sight, a kernel gets pointers that are aligned as allocations are.
__global__ void noLaunch_bad(char *bytes) {
  *(int *)(bytes + 3) = 0; // expect: misaligned-cast 3 past a multiple of 4
}
__global__ void shifted(char *bytes) { *(int *)(bytes + 3) = 0; }
void launchDecides_ok() {
  char *bytes;
  cudaMalloc(&bytes, 64);
  shifted<<<1, 1>>>(bytes + 1);
}
__global__ void selectedThreads_unknown(char *bytes, int n, const bool *mask) {
  if (threadIdx.x % 4 == 0)
    *(int *)(bytes + threadIdx.x) = 0;
  if (threadIdx.x % n == 0)
    *(int *)(bytes + threadIdx.x) = 0;
  if (mask[threadIdx.x])
    *(int *)(bytes + threadIdx.x) = 0;
}
__global__ void tested_unknown(char *bytes) {
  char *mine = bytes + threadIdx.x;
  if ((uintptr_t)mine % 4 == 0)
    *(int *)mine = 0;
}
__global__ void rounded_ok(char *bytes) {
  *(int *)((uintptr_t)(bytes + threadIdx.x) & ~uintptr_t(3)) = 0;
  *(int *)(bytes + (threadIdx.x + 3) / 4 * 4) = 0;
  *(int *)(bytes + (threadIdx.x & ~3u)) = 0;
}
__global__ void prologue_ok(char *bytes, int n) {
  int i = 0;
  for (; (uintptr_t)(bytes + i) % 4; ++i)
    bytes[i] = 0;
  for (; i + 4 <= n; i += 4)
    *(int *)(bytes + i) = 0;
}
__global__ void castBack_ok(char *bytes) { *(char *)(int *)(bytes + threadIdx.x) = 0; }
void onTheHost_ok(char *bytes) {
  for (int i = 0; i < 9; ++i)
    *(int *)(bytes + i) = cudaGetLastError();
}
// With constant indices the array lives in registers.
__global__ void registers_unknown(const uint2 *in, unsigned *out) {
  unsigned words[3];
  *(uint2 *)&words[1] = *in;
  *out = words[1] + words[2];
}
__global__ void copyWords(void *to, const void *from) { *(int *)to = *(const int *)from; }
void combinedTest_unknown(char *from) {
  char *to;
  cudaMalloc(&to, 64);
  if (__builtin_ctzl((uintptr_t)(to + 1) | (uintptr_t)from) >= 2)
    copyWords<<<1, 1>>>(to + 1, from);
}
__global__ void addBoth(const float2 *in, float *out) { *out = in[0].x + in[0].y; }
__global__ void takeOne(const float2 *in, float *out) { *out = in[0].x; }
void components_bad(float *out) {
  float *data;
  cudaMalloc(&data, 64);
  takeOne<<<1, 1>>>((float2 *)(data + 1), out);
  addBoth<<<1, 1>>>((float2 *)(data + 1), out); // expect: misaligned-cast 'float2'
}
__global__ void laterWarps_bad(char *bytes) {
  if (threadIdx.x >= 128)
    *(int *)(bytes + threadIdx.x) = 0; // expect: misaligned-cast threadIdx.x is 129
}
__global__ void winner(const bool *wins, int *out) {
  if (wins[threadIdx.x])
    out[threadIdx.x] = 1;
}
void everyThread_bad(const bool *wins) {
  char *bytes;
  cudaMalloc(&bytes, 256);
  for (int pass = 0; pass < 2; ++pass)
    winner<<<1, 32>>>(wins, (int *)(bytes + 2)); // expect: misaligned-cast
}
