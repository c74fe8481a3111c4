// Allocation in one function and misuse in another, with no caller in sight.
// RUN: %verify %s
#include <cstdlib>
#include <cuda_runtime.h>

static float *results[4];
void init(int slot) { cudaMallocHost(&results[slot], 64); }
void shutdown_bad(int slot) {
  cudaFree(results[slot]); // expect: mismatched-free 'cudaMallocHost'
}

static void allocate(void **memory) { cudaMalloc(memory, 64); }
class Image {
public:
  Image() { allocate((void **)&pixels); }
  int first_bad() const;

private:
  int *pixels = nullptr;
};
int Image::first_bad() const {
  return pixels[0]; // expect: device-pointer-on-host
}

struct Fallback {
  void *data;
  bool pinned;
};
void open(Fallback *buffer) {
  if (cudaMallocHost(&buffer->data, 64) != cudaSuccess)
    buffer->data = malloc(64);
}
void twoAllocators_ok(Fallback *buffer) { free(buffer->data); }

struct Flagged {
  void *data;
  bool pinned;
};
void open(Flagged *buffer) { cudaMallocHost(&buffer->data, 64); }
void flagPicksRelease_ok(Flagged *buffer) {
  buffer->pinned ? void(cudaFreeHost(buffer->data)) : free(buffer->data);
}

struct Adopted {
  void *data;
};
void open(Adopted *buffer) { cudaMalloc(&buffer->data, 64); }
void adopt(Adopted *buffer, void *memory) { buffer->data = memory; }
void unknownWriter_ok(Adopted *buffer) { free(buffer->data); }
