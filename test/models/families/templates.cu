// CUB and Thrust.
// REQUIRES: cuda-toolkit
// RUN: %verify %s -- --extended-lambda
#include <cub/block/block_load.cuh>
#include <cub/device/device_for.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_transform.cuh>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/set_operations.h>

static int *host() { return (int *)malloc(4096); }
struct Twice {
  __device__ int operator()(int value) const { return 2 * value; }
};

void loops(int *device) {
  thrust::host_vector<int> values(4);
  int *table = host();
  size_t bytes;
  cub::DeviceFor::ForEachN(device, 4, Twice{});
  cub::DeviceFor::ForEachN(nullptr, bytes, host(), 4, Twice{});
  cub::DeviceFor::ForEachN(host(), 4, Twice{});                          // expect: host-pointer-to-kernel
  cub::DeviceFor::ForEach(values.begin(), values.end(), Twice{});        // expect: host-pointer-to-kernel
  cub::DeviceFor::Bulk(4, [=] __device__(int i) { device[i] = i; });
  cub::DeviceFor::Bulk(4, [=] __device__(int i) { table[i] = i; });      // expect: host-pointer-to-kernel
  cub::DeviceTransform::Transform(device, host(), 4, Twice{});           // expect: host-pointer-to-kernel
}

void doubleBuffers(int *device) {
  void *scratch;
  size_t bytes = 64;
  cudaMalloc(&scratch, bytes);
  cub::DoubleBuffer<int> good(device, device + 4), bad(device, host());
  cub::DeviceRadixSort::SortKeys(scratch, bytes, good, 4);
  cub::DeviceRadixSort::SortKeys(scratch, bytes, bad, 4); // expect: host-pointer-to-kernel
}

__global__ void load(int *values) {
  int items[4];
  cub::BlockLoad<int, 32, 4>().Load(values, items);
}
void blocks() { load<<<1, 32>>>(host()); } // expect: host-pointer-to-kernel

void releases() {
  int *device, *managed, *pinned;
  cudaMalloc(&device, 64);
  cudaMallocManaged(&managed, 64);
  cudaMallocHost(&pinned, 64);
  thrust::device_free(thrust::device_pointer_cast(device));
  thrust::device_free(thrust::device_pointer_cast(managed));
  thrust::device_free(thrust::device_pointer_cast(pinned)); // expect: mismatched-free
  thrust::device_ptr<int> own = thrust::device_malloc<int>(4);
  thrust::device_free(own);
  cudaMemset(own.get(), 0, 4); // expect: use-after-free
}

void sets(int *device) {
  thrust::set_union(thrust::device, device, device + 4, device, device + 4, host()); // expect: host-pointer-to-kernel
}
