// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda_runtime.h>

struct Pair {
  int first, second;
};
__constant__ int count;
__device__ Pair pair;
__device__ float *data, *other, *right;
int onHost;

void string_bad(int n) {
  cudaMemcpyToSymbol("count", &n, sizeof n); // expect: symbol-argument a string
}
void addressOf_bad(int n) {
  cudaMemcpyToSymbol(&count, &n, sizeof n); // expect: symbol-argument a temporary that holds its address
}
void member_bad(int n) {
  cudaMemcpyToSymbol(pair.second, &n, sizeof n); // expect: symbol-argument 4 bytes into 'pair'
}
void hostVariable_bad(int n) {
  cudaMemcpyToSymbol(onHost, &n, sizeof n); // expect: symbol-argument variable 'onHost'
}
void deviceAddress_bad(int n) {
  int *memory;
  cudaMalloc(&memory, sizeof n);
  cudaMemcpyToSymbol(memory, &n, sizeof n); // expect: symbol-argument a device address
}
void pointee_bad() {
  float *memory;
  cudaMalloc(&memory, 64);
  cudaMemcpyToSymbol(data, memory, sizeof memory); // expect: symbol-argument not the buffer's address
}
void dataIntoPointer_bad(const float *values) {
  cudaMemcpyToSymbol(other, values, 64); // expect: symbol-argument 64 bytes into the 8-byte pointer
}

template <class T> void upload(T &symbol, const T &value) { cudaMemcpyToSymbol(symbol, &value, sizeof(T)); }
void forms_unknown(int n, float *memory, const void *anySymbol) {
  upload(right, memory);
  cudaMemcpyToSymbol(pair, &n, sizeof n, sizeof n);
  cudaMemcpyToSymbol(pair.first, &n, sizeof n);
  cudaMemcpyToSymbol((const void *)&count, &n, sizeof n);
  cudaMemcpyToSymbol(anySymbol, &n, sizeof n);
}
