// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cstdlib>
#include <cuda_runtime.h>
#include <memory>

void kinds_bad() {
  int *pinned, *device, *managed;
  cudaMallocHost(&pinned, 16);
  cudaMalloc(&device, 16);
  cudaMallocManaged(&managed, 16);
  cudaFree(pinned);     // expect: mismatched-free 'cudaFree' is given memory from 'cudaMallocHost'
  free(device);         // expect: mismatched-free 'free'
  delete[] managed;     // expect: mismatched-free 'delete[]'
  cudaFree(malloc(16)); // expect: mismatched-free memory from 'malloc'
}
void addressOfPointer_bad(int *device) {
  cudaFree(&device); // expect: mismatched-free the address of local variable 'device'
}
void interior_bad() {
  int *device;
  cudaMalloc(&device, 16);
  cudaFree(device + 1); // expect: mismatched-free 4 bytes past
}
void defaultDeleter_bad() {
  int *device;
  cudaMalloc(&device, 16);
  std::unique_ptr<int> owner(device); // expect: mismatched-free 'delete'
}
void ownDeleters_ok() {
  int *first, *second;
  cudaMalloc(&first, 16);
  cudaMallocAsync(&second, 16, nullptr);
  std::unique_ptr<int, cudaError_t (*)(void *)> unique(first, cudaFree);
  std::shared_ptr<int> shared(second, [](int *memory) { cudaFree(memory); });
}
void backToTheStart_ok(int offset) {
  int *device;
  cudaMalloc(&device, 1024);
  device += offset;
  cudaFree(device - offset);
}
struct Managed {
  void *operator new(size_t bytes) {
    void *memory;
    cudaMallocManaged(&memory, bytes);
    return memory;
  }
  void operator delete(void *memory) { cudaFree(memory); }
};
void ownOperators_ok() {
  delete new Managed;
  std::shared_ptr<Managed> shared(new Managed);
}
void hostMistake_ok() {
  free(new int);
  cudaGetLastError();
}
