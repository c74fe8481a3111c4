// A tensor's offset, extent and first contents.
// REQUIRES: torch
// RUN: %verify %s %torch
#include <ATen/ATen.h>

__global__ void wide(float4 *data) { *data = {}; }
template <class T> __global__ void fill(T *data, int64_t n) {
  if (const int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
    data[i] = 1;
}
__global__ void unguarded(float *data) {
  data[blockIdx.x * blockDim.x + threadIdx.x] = 1; // expect: out-of-bounds tensor 'out'
}
__global__ void accumulate(float *sums) { atomicAdd(sums, 1); } // expect: uninitialized-memory tensor 'sums'

void offsets(const at::Tensor &x) {
  const at::Tensor rows = at::zeros({4, 6}, at::kCUDA);
  wide<<<1, 1>>>((float4 *)rows[2].data_ptr());
  wide<<<1, 1>>>((float4 *)rows[1].clone().data_ptr());
  wide<<<1, 1>>>((float4 *)x.narrow(0, 1, 4).data_ptr());
  wide<<<1, 1>>>((float4 *)rows[1].contiguous().data_ptr()); // expect: misaligned-cast
  const at::Tensor line = at::zeros({16}, at::kCUDA);
  wide<<<1, 1>>>((float4 *)line.slice(0, -4).data_ptr<float>());
  wide<<<1, 1>>>((float4 *)line.slice(0, 2).data_ptr<float>()); // expect: misaligned-cast
}

void within(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  const at::Tensor like = at::empty_like(x), same = x.new_empty(x.sizes());
  const int64_t n = x.numel();
  AT_DISPATCH_ALL_TYPES(x.scalar_type(), "fill", [&] {
    fill<<<(n + 255) / 256, 256>>>(like.data_ptr<scalar_t>(), n);
    fill<<<(n + 255) / 256, 256>>>(same.data_ptr<scalar_t>(), n);
  });
  const at::Tensor bytes = at::empty({n * 4}, x.options().dtype(at::kByte));
  fill<<<(n + 255) / 256, 256>>>(static_cast<float *>(bytes.data_ptr()), n);
  const at::Tensor grown = at::empty({0}, at::kCUDA);
  grown.resize_({n});
  fill<<<(n + 255) / 256, 256>>>(grown.data_ptr<float>(), n);
}

void beyond(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  const at::Tensor out = at::empty({1000}, x.options());
  unguarded<<<4, 256>>>(out.data_ptr<float>());
  const at::Tensor halves = at::empty({64}, x.options().dtype(at::kHalf));
  cudaMemset(halves.data_ptr(), 0, 64 * sizeof(float)); // expect: copy-overflow
}

void written(const at::Tensor &x);

void initialised(const at::Tensor &x) {
  auto make = [] { return at::empty({4}, at::kCUDA); };
  const at::Tensor a = make(), b = make(), c = make(), d = make(), e = make();
  at::Tensor f = make();
  a.zero_();
  b.copy_(x);
  c[0] = 1;
  d.bernoulli_();
  at::add_out(f, x, x);
  for (const at::Tensor &t : {a, b, c, d, f})
    accumulate<<<1, 1>>>(t.data_ptr<float>());
  written(e);
  accumulate<<<1, 1>>>(e.data_ptr<float>());
}

void uninitialised(at::Tensor &result) {
  const at::Tensor sums = at::empty({4}, at::kCUDA);
  accumulate<<<1, 1>>>(sums.data_ptr<float>());
  result = sums;
}
