// A dispatch takes the arm of the tensor's dtype alone. Versions keep its helpers, and optionals, in different ways.
// REQUIRES: torch, torch-2.1, torch-2.14
// RUN: %verify %s %torch
// RUN: %verify %s %{torch-2.1}
// RUN: %verify %s %{torch-2.14}
#include <ATen/ATen.h>
#include <ATen/Dispatch.h>

template <class T> __global__ void fill(T *data) { data[threadIdx.x] = 1; }
template <class T> __global__ void beyond(T *data) { data[threadIdx.x] = 1; } // expect: out-of-bounds

void dispatched() {
  const at::Tensor t = at::zeros({32}, at::kCUDA);
  AT_DISPATCH_FLOATING_TYPES(t.scalar_type(), "fill", [&] { fill<<<1, 32>>>(static_cast<scalar_t *>(t.data_ptr())); });
  AT_DISPATCH_FLOATING_TYPES(c10::toRealValueType(t.scalar_type()), "fill",
                             [&] { fill<<<1, 32>>>(static_cast<scalar_t *>(t.data_ptr())); });
  if (!at::isFloatingType(t.scalar_type()))
    fill<<<1, 32>>>(static_cast<int64_t *>(t.data_ptr()));
  cudaMemset(t.data_ptr(), 0, 32 * c10::elementSize(t.scalar_type()));
  cudaMemset(t.data_ptr(), 0, 32 * c10::elementSize(at::kDouble)); // expect: copy-overflow
}

void options() {
  const at::Tensor wide = at::zeros({32}, at::TensorOptions().dtype(at::kDouble).pinned_memory(true));
  fill<<<1, 32>>>(static_cast<double *>(wide.data_ptr()));
  const at::Tensor narrow = at::zeros({32}, at::kHalf, c10::nullopt, at::kCUDA, c10::nullopt);
  beyond<<<1, 32>>>(static_cast<float *>(narrow.data_ptr()));
  cudaDeviceSynchronize();
}

void optional_tensor() {
  const c10::optional<at::Tensor> none, some = at::zeros({32});
  if (none)
    fill<<<1, 32>>>(none->data_ptr<float>());
  if (some.has_value())
    fill<<<1, 32>>>(some->data_ptr<float>()); // expect: host-pointer-to-kernel
}
