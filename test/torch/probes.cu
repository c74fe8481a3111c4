// A probe on a tensor reports where its elements lie, not where the handle does.
// REQUIRES: torch
// RUN: rm -rf %t && mkdir %t && cd %t && cp %s main.cu
// RUN: %cuptr confirm main.cu --bundle bundle %torch
// RUN: cat $(find bundle/src -name main.cu) | FileCheck %s
#include <ATen/ATen.h>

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

int main() { copyOfTemporary(), sumOfArgument(); }
