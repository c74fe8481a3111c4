// Paths that throw reach the handler for their type.
// RUN: %verify %s
#include <cstdlib>
#include <cuda_runtime.h>
#include <stdexcept>

__global__ void touch(int *values) { *values = 1; }

static int *onDevice() {
  int *block;
  cudaMalloc(&block, 64);
  return block;
}
static void validate(int count) {
  if (count < 0)
    throw std::invalid_argument("count");
}

void wrongRelease_bad(int count) {
  int *block = onDevice();
  try {
    validate(count);
  } catch (const std::exception &) {
    free(block); // expect: mismatched-free
    return;
  }
  cudaFree(block);
}

static void giveUp(int *block) {
  cudaFree(block);
  throw std::runtime_error("no");
}
void releasedByThrower_bad() {
  int *block = onDevice();
  try {
    try {
      giveUp(block);
    } catch (const std::logic_error &) {
      return;
    }
  } catch (...) {
    cudaFree(block); // expect: use-after-free
  }
}
void otherType_ok() {
  int *block = onDevice();
  try {
    giveUp(block);
  } catch (const std::logic_error &) {
    cudaFree(block);
  } catch (const std::runtime_error &) {
  }
}

static void rethrows(int *block) {
  try {
    validate(-1);
  } catch (const std::invalid_argument &) {
    cudaFree(block);
    throw;
  }
}
void rethrown_bad() {
  int *block = onDevice();
  try {
    rethrows(block);
  } catch (const std::exception &) {
  }
  touch<<<1, 1>>>(block); // expect: use-after-free
}

void fallback_bad() {
  int *block;
  try {
    validate(-1);
    block = onDevice();
  } catch (...) {
    block = new int;
  }
  touch<<<1, 1>>>(block); // expect: host-pointer-to-kernel
}
void cleanUp_ok(int count) {
  int *block = nullptr;
  try {
    validate(count);
    block = onDevice();
    if (count > 16)
      throw count;
    cudaFree(block);
  } catch (...) {
    cudaFree(block);
  }
}

struct Guard {
  int *block;
  ~Guard() { cudaFree(block); }
};
void unwound_bad() {
  int *block = onDevice();
  try {
    Guard guard{block};
    throw 1;
  } catch (int) {
    cudaFree(block); // expect: use-after-free
  }
}

struct Lazy {
  int *block;
  explicit Lazy(int count) {
    if (count > 0)
      block = onDevice();
  }
  ~Lazy() { cudaFree(block); } // expect: unallocated-pointer never set
};
void neverSet_bad() { Lazy empty(0); }
void releasedUnderFlag_ok(bool wasSet) {
  int *blocks[1];
  if (wasSet)
    cudaFree(blocks[0]);
}
void releasedUnlessNull_bad() {
  int *blocks[1];
  if (blocks[0] != nullptr)
    cudaFree(blocks[0]); // expect: unallocated-pointer never set
}
