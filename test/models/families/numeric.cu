// An algorithm dereferences its ranges, and not a pointer that is one of its values.
// RUN: %verify %s
#include <algorithm>
#include <cuda_runtime.h>
#include <numeric>

static int *device() {
  int *block;
  cudaMalloc(&block, 64);
  return block;
}

void values(int *lengths, int **table) {
  std::accumulate(lengths, lengths + 4, device());
  std::inner_product(lengths, lengths + 4, lengths, device());
  std::exclusive_scan(lengths, lengths + 4, table, device());
  std::iota(table, table + 4, device());
  std::fill(table, table + 4, device());
  std::find(table, table + 4, device());
}

void ranges(int *host) {
  int *empty = device(), *full = device();
  std::copy(empty, empty, host);
  std::fill_n(device(), 0, 1);
  std::accumulate(full, full + 4, 0); // expect: device-pointer-on-host
}
