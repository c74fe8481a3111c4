// A tensor that is copied to the CPU is a result, which unwritten memory spoils.
// REQUIRES: torch
// RUN: %verify %s %torch
#include <ATen/ATen.h>

__global__ void accumulate(float *sums) { atomicAdd(sums, 1); } // expect: uninitialized-memory

int main() {
  const at::Tensor sums = at::empty({4}, at::kCUDA);
  accumulate<<<1, 1>>>(sums.data_ptr<float>());
  return sums.cpu().data_ptr<float>()[0] != 1;
}
