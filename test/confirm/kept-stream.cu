// A probe that delayed the default stream would refute a race with a library that keeps another one.
// REQUIRES: cuda-toolkit
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s main.cu
// RUN: %cuptr confirm main.cu --bundle bundle
// RUN: FileCheck %s < bundle/script
// CHECK: no probe fits the earlier call
#include <cufft.h>

__global__ void scale(cufftComplex *data) { data->x *= 2; }

int main() {
  cufftComplex *data;
  cudaMalloc(&data, 64 * sizeof *data);
  cudaMemset(data, 0, 64 * sizeof *data);
  cudaDeviceSynchronize();
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cufftHandle plan;
  cufftPlan1d(&plan, 64, CUFFT_C2C, 1);
  cufftSetStream(plan, stream);
  cufftExecC2C(plan, data, data, CUFFT_FORWARD);
  scale<<<1, 1>>>(data);
  cudaDeviceSynchronize();
}
