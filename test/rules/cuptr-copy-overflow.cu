// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda_runtime.h>
#include <typeinfo>
#include <vector>

template <class T> T *onDevice(size_t bytes) {
  T *memory;
  cudaMalloc(&memory, bytes);
  return memory;
}
__constant__ float weights[8];

void constant_bad(const float *host) {
  cudaMemcpy(onDevice<float>(64) + 1, host, 64, cudaMemcpyHostToDevice); // expect: copy-overflow writes 64 bytes, but its destination has 60
  cudaMemcpyToSymbol(weights, host, 9 * sizeof(float)); // expect: copy-overflow 36 bytes
}
void forgottenSizeof_bad(const float *host, int n) {
  cudaMemcpy(onDevice<float>(n), host, n * sizeof(float), cudaMemcpyHostToDevice); // expect: copy-overflow 4 times as many
}
void oneTooMany_bad(int width, int height) {
  cudaMemset(onDevice<int>(width * height * 4), 0, (height * width + 1) * 4); // expect: copy-overflow 4 bytes more
}
void source_bad(double *device, int n) {
  std::vector<float> host(n);
  cudaMemcpy(device, host.data(), n * sizeof(double), cudaMemcpyHostToDevice); // expect: copy-overflow its source
}
void pitch_bad(const char *device, size_t pitch) {
  char host[4][8];
  cudaMemcpy2D(host, 16, device, pitch, 8, 4, cudaMemcpyDeviceToHost); // expect: copy-overflow 56 bytes
}

void unrelatedSizes_unknown(const char *host, int n, int m) {
  cudaMemcpy(onDevice<char>(n), host, m, cudaMemcpyHostToDevice);
  cudaMemcpy(onDevice<char>(n), host, n + m, cudaMemcpyHostToDevice);
  cudaMemcpy(onDevice<char>(n), host, n / 2 * 2, cudaMemcpyHostToDevice);
}
void grown_unknown(const float *device) {
  std::vector<float> host(2);
  host.resize(8);
  cudaMemcpy(host.data(), device, 32, cudaMemcpyDeviceToHost);
}
template <class T> void byTypeid_ok(const void *host) {
  T *device = onDevice<T>(sizeof(T));
  if (typeid(T) == typeid(double))
    cudaMemcpy(device, host, sizeof(double), cudaMemcpyHostToDevice);
}
template void byTypeid_ok<float>(const void *);
int parse(const char *text);
void defaultSize_bad(const char *option) {
  int n = option ? parse(option) : 1024;
  cudaMemset(onDevice<int>(n * 4), 0, (n + 1) * 4); // expect: copy-overflow 4 bytes more
}
