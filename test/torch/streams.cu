// PyTorch's own work is queued on the current stream.
// REQUIRES: torch
// RUN: %verify %s %torch
#include <ATen/ATen.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <c10/cuda/CUDAGuard.h>

using c10::cuda::CUDAStream;
using c10::cuda::CUDAStreamGuard;
using c10::cuda::getCurrentCUDAStream;
using c10::cuda::getStreamFromPool;

__global__ void bump(float *data) { *data += 1; }
static at::Tensor zeros() { return at::zeros({4}, at::kCUDA); }

void in_order() {
  bump<<<1, 1>>>(zeros().data_ptr<float>());
  {
    const CUDAStreamGuard guard(getStreamFromPool());
    bump<<<1, 1, 0, getCurrentCUDAStream()>>>(zeros().data_ptr<float>());
  }
  bump<<<1, 1>>>(zeros().data_ptr<float>());
}

void default_stream_under_guard() {
  const CUDAStreamGuard guard(getStreamFromPool());
  const at::Tensor t = zeros();
  bump<<<1, 1>>>(t.data_ptr<float>()); // expect: async-hazard
  cudaDeviceSynchronize();
}

float downloads(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  const at::Tensor first = x.to(at::kCPU, /*non_blocking=*/true);
  getCurrentCUDAStream().synchronize();
  const at::Tensor second = x.to(at::kCPU, /*non_blocking=*/true);
  float sum = x.sum().item<float>();
  sum += *first.data_ptr<float>() + *second.data_ptr<float>();
  const at::Tensor third = x.to(at::kCPU, /*non_blocking=*/true);
  return sum + *third.data_ptr<float>(); // expect: async-hazard
}

float copy_to_pinned(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  const at::Tensor host = at::empty({4}, at::TensorOptions().pinned_memory(true));
  host.copy_(x);
  const float before = *host.data_ptr<float>();
  host.copy_(x, /*non_blocking=*/true);
  return before + *host.data_ptr<float>(); // expect: async-hazard
}

void recorded_on_side_stream() {
  const CUDAStream side = getStreamFromPool();
  const at::Tensor t = zeros();
  getCurrentCUDAStream().synchronize();
  bump<<<1, 1, 0, side>>>(t.data_ptr<float>());
  t.record_stream(side);
}

void dies_under_side_stream() {
  const CUDAStream side = getStreamFromPool();
  {
    const at::Tensor t = zeros(); // expect: async-hazard releases the data of tensor 't'
    getCurrentCUDAStream().synchronize();
    bump<<<1, 1, 0, side>>>(t.data_ptr<float>());
  }
  side.synchronize();
}
