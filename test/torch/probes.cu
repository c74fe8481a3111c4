// A probe on a tensor reports where its elements lie, not where the handle does. One on an operator delays PyTorch's stream.
// REQUIRES: torch
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s main.cu
// RUN: %cuptr confirm main.cu --bundle bundle %torch
// RUN: cat $(find bundle/src -name main.cu) | FileCheck %s
#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>

at::Tensor copyOfTemporary() {
  float *frame;
  cudaMalloc(&frame, 16);
  // CHECK: {{^ *}}return CUPTR_TENSOR({{[0-9]+}}, Pointer, at::from_blob(frame, {4})).clone();
  return at::from_blob(frame, {4}).clone();
}

at::Tensor sumOfArgument() {
  float *frame;
  cudaMalloc(&frame, 16);
  const at::Tensor image = at::from_blob(frame, {4});
  // CHECK: {{^ *}}return at::sum(CUPTR_TENSOR({{[0-9]+}}, Pointer, image));
  return at::sum(image);
}

__global__ void bump(float *data) { *data += 1; }

void unordered() {
  const c10::cuda::CUDAStreamGuard guard(c10::cuda::getStreamFromPool());
  // CHECK: {{^ *}}const at::Tensor t = CUPTR_JOB([[ID:[0-9]+]], Earlier, InTorchStream, at::zeros({4}, at::kCUDA));
  const at::Tensor t = at::zeros({4}, at::kCUDA);
  // CHECK: {{^ *}}CUPTR_JOB([[ID]], Later, Now, bump
  bump<<<1, 1>>>(t.data_ptr<float>());
  cudaDeviceSynchronize();
}

int main() { copyOfTemporary(), sumOfArgument(), unordered(); }
