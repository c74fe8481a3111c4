// Conditions that belong together.
// RUN: %verify %s
#include <cstdlib>
#include <cuda_runtime.h>
#include <map>

__global__ void touch(int *values) { *values = 1; }
static int *allocate(bool onDevice) {
  int *memory;
  if (onDevice)
    cudaMalloc(&memory, 16);
  else
    memory = (int *)malloc(16);
  return memory;
}

void sameFlag_ok(bool gpu) {
  int *memory = allocate(gpu);
  gpu ? touch<<<1, 1>>>(memory) : void(*memory = 1);
  gpu ? void(cudaFree(memory)) : free(memory);
}
void oppositeFlag_bad(bool gpu) {
  int *memory = allocate(gpu);
  if (!gpu)
    touch<<<1, 1>>>(memory); // expect: host-pointer-to-kernel
}
void unrelatedFlag_unknown(bool gpu, bool other) {
  int *memory = allocate(gpu);
  if (other)
    touch<<<1, 1>>>(memory);
}
void thresholds_bad(int size) {
  int *memory = allocate(size > 100);
  if (size >= 200)
    touch<<<1, 1>>>(memory);
  if (size < 50)
    cudaFree(memory); // expect: mismatched-free
}
void bits_bad(unsigned flags) {
  int *memory = allocate(flags & 4);
  if (flags & 4)
    free(memory); // expect: mismatched-free
}
void modes_bad(int mode) {
  int *memory = nullptr;
  switch (mode) {
  case 0: memory = new int; break;
  case 1: cudaMallocHost(&memory, 4); break;
  case 2: cudaMalloc(&memory, 4); break;
  }
  switch (mode) {
  case 0: delete memory; break;
  case 2: cudaFree(memory); break;
  default: cudaFree(memory); // expect: mismatched-free 'cudaMallocHost'
  }
}
void nullOrHost_bad(bool wanted) {
  int *memory = wanted ? new int : nullptr;
  touch<<<1, 1>>>(memory); // expect: host-pointer-to-kernel
}

struct Staging {
  int *data;
  int pinned;
};
// On the other path the flag is unknown, which must not blur it on this one.
void flagOnOnePath_ok(bool open) {
  Staging staging;
  if (open) {
    staging.pinned = 1;
    cudaMallocHost(&staging.data, 4);
  }
  staging.pinned ? void(cudaFreeHost(staging.data)) : free(staging.data);
}

void registration_bad(bool mapped) {
  int *memory = (int *)malloc(4096);
  if (mapped)
    cudaHostRegister(memory, 4096, 0);
  touch<<<1, 1>>>(memory);
  if (mapped)
    cudaHostUnregister(memory);
  touch<<<1, 1>>>(memory); // expect: host-pointer-to-kernel
}
void prepare(int *memory);
void unknownCodeMayRegister_unknown() {
  int *memory = new int;
  prepare(memory);
  touch<<<1, 1>>>(memory);
}
void cleanUp_bad(bool fail) {
  int *memory = allocate(true);
  if (fail) {
    cudaFree(memory);
    goto failed;
  }
  return;
failed:
  cudaFree(memory); // expect: use-after-free
}

// A container that we cannot see into remembers what kind each pointer is.
static std::map<void *, bool> onDevice;
void registry_ok() {
  int *memory = allocate(true);
  onDevice[memory] = true;
  onDevice.at(memory) ? void(cudaFree(memory)) : free(memory);
}

template <int Mode> void constantSwitch_bad() {
  int *memory = nullptr;
  switch (Mode) {
  case 0: memory = allocate(true); break;
  case 1: memory = allocate(true);
  case 2: memory = allocate(false); break;
  }
  cudaFree(memory); // expect: mismatched-free
}
template void constantSwitch_bad<1>();

// A device number that was selected is not the one that stands for the CPU.
void selectedDevice_ok(int device) {
  cudaSetDevice(device);
  int *memory;
  cudaMalloc(&memory, 64);
  if (device >= 0)
    touch<<<1, 1>>>(memory);
  else
    memory[0] = 1;
}
