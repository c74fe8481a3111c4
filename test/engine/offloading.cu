// RUN: %verify %s
// What OpenACC or OpenMP runs on the device, or gives its addresses, is unknown.
#include <cuda_runtime.h>
#include <stdlib.h>

__global__ void fill(float *out) { *out = 1; }
#define ON_DEVICE _Pragma("acc kernels")

void loops_ok() {
  float *first, *second, *third;
  cudaMalloc(&first, 64);
#pragma acc parallel loop deviceptr(first)
  for (int i = 0; i < 16; ++i)
    first[i] = i;
  cudaMalloc(&second, 64);
  for (int round = 0; round < 2; ++round)
#pragma omp \
    target teams distribute is_device_ptr(second)
    for (int i = 0; i < 16; ++i)
      second[i] = i;
  cudaMalloc(&third, 64);
  ON_DEVICE
  third[0] = 1;
}

void addresses_ok() {
  float *first = (float *)malloc(64);
#pragma acc data copy(first[0 : 16])
#pragma acc host_data use_device(first)
  { fill<<<1, 1>>>(first); }
  float *second = (float *)malloc(64);
#pragma omp target data map(second[0 : 16]) use_device_ptr(second)
  fill<<<1, 1>>>(second);
}

void onTheHost_bad() {
  float *first, *second, *third = (float *)malloc(64);
  cudaMalloc(&first, 64);
  cudaMalloc(&second, 64);
#pragma omp parallel for
  for (int i = 0; i < 16; ++i)
    first[i] = i; // expect: device-pointer-on-host
#pragma omp target update to(third[0 : 16])
  second[0] = 1; // expect: device-pointer-on-host
#pragma acc data copy(third[0 : 16])
  fill<<<1, 1>>>(third); // expect: host-pointer-to-kernel
}

void afterwards_bad() {
#pragma acc parallel
  {
  }
  float *values = (float *)malloc(64);
  fill<<<1, 1>>>(values); // expect: host-pointer-to-kernel
}
