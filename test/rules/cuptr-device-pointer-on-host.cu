// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <cuda_runtime.h>
#include <string>

template <class T> T *onDevice() {
  T *memory;
  cudaMalloc(&memory, 64 * sizeof(T));
  return memory;
}
struct Node {
  int *values;
  int count;
};

int index_bad() {
  return onDevice<int>()[3]; // expect: device-pointer-on-host host code reads
}
void field_bad() {
  Node *node = onDevice<Node>();
  cudaMalloc(&node->values, 16); // expect: device-pointer-on-host 'cudaMalloc' writes
}
void library_bad(FILE *file) {
  memset(onDevice<int>(), 0, 16);          // expect: device-pointer-on-host 'memset'
  fread(onDevice<int>(), 4, 4, file);      // expect: device-pointer-on-host 'fread'
  printf("%d%% %s", 1, onDevice<char>());  // expect: device-pointer-on-host 'printf'
  std::string text(onDevice<char>(), 4);   // expect: device-pointer-on-host
  int *values = onDevice<int>();
  std::sort(values, values + 64);          // expect: device-pointer-on-host 'std::sort'
}
void addressesOnly_ok() {
  Node *node = onDevice<Node>();
  printf("%p %zu", (void *)&node[2].count, sizeof node->count);
  cudaMemset(&node->count, 0, sizeof(int));
}
int asksFirst_unknown() {
  int *memory = onDevice<int>();
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, memory);
  return attributes.type == cudaMemoryTypeDevice ? 0 : *memory;
}
__global__ void clear(int *values) { *values = 0; }
// This call fails, but the kernel's body does not run on the host.
void kernelCalledThroughPointer_ok() {
  void (*function)(int *) = clear;
  function(onDevice<int>());
}
