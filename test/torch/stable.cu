// Tensors of the stable ABI.
// REQUIRES: torch-2.14
// RUN: %verify %s %{torch-2.14} -- -DUSE_CUDA
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>
#include <torch/headeronly/core/Dispatch_v2.h>

namespace ts = torch::stable;
using torch::headeronly::DeviceType;
using torch::headeronly::ScalarType;
using ts::Tensor;

template <class T> __global__ void fill(T *data, int64_t n) {
  if (const int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    data[i] = 1;
}
__global__ void wide(float4 *data) { *data = {}; }
__global__ void unguarded(float *data) { data[threadIdx.x] = 1; } // expect: out-of-bounds element 24 of 24
__global__ void accumulate(float *sums) { atomicAdd(sums, 1); } // expect: uninitialized-memory tensor 'raw'

static cudaStream_t streamOf(const Tensor &t) {
  void *stream = nullptr;
  TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(t.get_device_index(), &stream));
  return static_cast<cudaStream_t>(stream);
}

Tensor correct(const Tensor &x) {
  STD_TORCH_CHECK(x.is_cuda(), "x is on the CPU");
  const ts::accelerator::DeviceGuard guard(x.get_device_index());
  Tensor out = ts::empty_like(x);
  const int64_t n = x.numel();
  THO_DISPATCH_V2(x.scalar_type(), "fill", ([&] {
    fill<<<(n + 255) / 256, 256, 0, streamOf(x)>>>(static_cast<scalar_t *>(out.data_ptr()), n);
  }), AT_EXPAND(AT_FLOATING_TYPES));
  const Tensor named = ts::empty({8}, ScalarType::Float, std::nullopt, ts::Device(DeviceType::CUDA));
  const Tensor beside = ts::empty({8}, ScalarType::Float, std::nullopt, x.device());
  const Tensor moved = ts::to(ts::full({8}, 0, ScalarType::Float), x.device());
  const Tensor pinned = ts::empty({8}, ScalarType::Float, std::nullopt, std::nullopt, true);
  for (const Tensor &t : {named, beside, moved, pinned})
    fill<<<1, 8>>>(t.mutable_data_ptr<float>(), 8);
  cudaDeviceSynchronize();
  return out;
}

void on_the_cpu() {
  const Tensor scratch = ts::empty({8}, ScalarType::Float);
  fill<<<1, 8>>>(scratch.mutable_data_ptr<float>(), 8); // expect: host-pointer-to-kernel name no device
}

float on_the_device(const Tensor &x) {
  STD_TORCH_CHECK(x.device().is_cuda());
  const Tensor copy = ts::to(x, ts::Device(DeviceType::CPU));
  const float first = *copy.const_data_ptr<float>();
  return first + *x.const_data_ptr<float>(); // expect: device-pointer-on-host
}

void lifetimes(const Tensor &x) {
  STD_TORCH_CHECK(x.is_cuda());
  Tensor kept;
  float *alive, *dead;
  {
    Tensor first = ts::new_empty(x, {8}), second = ts::new_empty(x, {8});
    alive = first.mutable_data_ptr<float>();
    dead = second.mutable_data_ptr<float>();
    kept = ts::zero_(first);
  }
  fill<<<1, 1>>>(alive, 1);
  fill<<<1, 1>>>(dead, 1); // expect: use-after-free
}

Tensor layout(const Tensor &x) {
  STD_TORCH_CHECK(x.is_cuda());
  Tensor out = ts::new_zeros(x, {4, 6}, ScalarType::Float);
  wide<<<1, 1>>>((float4 *)ts::select(out, 0, 2).data_ptr());
  wide<<<1, 1>>>((float4 *)ts::select(out, 0, 1).data_ptr()); // expect: misaligned-cast
  unguarded<<<1, 32>>>(out.mutable_data_ptr<float>());
  return out;
}

std::pair<Tensor, Tensor> contents(const Tensor &x) {
  STD_TORCH_CHECK(x.is_cuda());
  Tensor cleared = ts::new_empty(x, {4}), raw = ts::new_empty(x, {4});
  ts::fill_(cleared, 0);
  accumulate<<<1, 1>>>(cleared.mutable_data_ptr<float>());
  accumulate<<<1, 1>>>(raw.mutable_data_ptr<float>());
  return {cleared, raw};
}
