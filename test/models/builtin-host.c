// Plain C and C++ can include the built-in headers, each by itself too.

// DEFINE: %{parse} = clang -fsyntax-only -Werror -isystem %root/checker/frontend/headers/builtin
// RUN: %{parse} -x c -std=c99 %s
// RUN: %{parse} -x c++ -std=c++98 %s
// RUN: %{parse} -x c++ -std=c++20 %root/checker/frontend/headers/builtin/*.h -w

#include <cuda.h>
#include <cuda_runtime.h>
#include <nvrtc.h>

cudaError_t upload(const float4 *values, size_t bytes) {
  void *buffer;
  cudaMalloc(&buffer, bytes);
  cuMemsetD8((CUdeviceptr)buffer, 0, bytes);
  return cudaMemcpy(buffer, values, bytes, cudaMemcpyHostToDevice);
}
