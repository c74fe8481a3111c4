// Where a tensor's memory lies.
// REQUIRES: torch
// RUN: %verify %s %torch
#include <ATen/ATen.h>
#include <c10/cuda/CUDAStream.h>
#include <future>

template <class T> __global__ void twice(T *data) {
  data[0] = data[0] + data[0];
}
static void use(const at::Tensor &t) { twice<<<1, 1>>>(t.data_ptr<float>()); }

void factories_ok(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  use(x);
  use(at::zeros({4}, x.options()));
  use(at::ones({4}, at::kCUDA));
  use(at::ones({4}, at::device(at::kCUDA).dtype(at::kFloat)));
  use(at::ones({4}, at::TensorOptions().dtype<float>().device(at::kCUDA, 1)));
  use(at::ones({4}, at::Device("cuda:0")));
  use(at::ones({4}, x.device()));
  use(at::ones({4}, x.type()));
  use(at::ones({4}, at::TensorOptions().pinned_memory(true)));
  use(at::ones({4}, at::kFloat, std::nullopt, at::kCUDA, std::nullopt));
  use(x.new_ones({4}, at::kFloat));
  use(at::rand_like(x));
}

void conversions_ok(const at::Tensor &x) {
  TORCH_CHECK(x.device().type() == at::kCUDA);
  const at::Tensor host = at::ones({4});
  use(host.cuda());
  use(host.to(x.device()));
  use(host.to(x));
  use(host.type_as(x));
  use(host.pin_memory());
  use(x.contiguous());
  use(x * at::scalar_tensor(2));
  use(at::cat({x, x}));
  use(x.unfold(0, 2, 2));
}

void same_device_ok(const at::Tensor &x, const at::Tensor &y) {
  TORCH_CHECK(x.is_cuda() && x.device() == y.device());
  use(y);
}

void unchecked_unknown(const at::Tensor &x) { use(x); }

void maybe_pinned_unknown(const at::Tensor &x) {
  TORCH_CHECK(x.is_cpu());
  use(x);
}

void no_device(const at::Tensor &x) {
  at::Tensor out = at::zeros(x.sizes(), x.dtype());
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "twice", [&] {
    twice<<<1, 1>>>(out.data_ptr<scalar_t>()); // expect: host-pointer-to-kernel 'out' is on the CPU: its options name no device
  });
}

void only_halves() {
  at::Tensor out = at::ones({4}, at::kHalf) + 1;
  twice<<<1, 1>>>(out.data_ptr<at::Half>()); // expect: host-pointer-to-kernel 'out' is on the CPU
}

void lost_pinning() {
  const at::Tensor staged = at::ones({4}).pin_memory();
  const at::Tensor out = at::ones_like(staged);
  twice<<<1, 1>>>(out.data_ptr<float>()); // expect: host-pointer-to-kernel not pinned
}

void not_cuda(const at::Tensor &x) {
  TORCH_CHECK(!x.is_cuda() && !x.is_pinned());
  twice<<<1, 1>>>(x.data_ptr<float>()); // expect: host-pointer-to-kernel 'x' is on the CPU
}

int64_t other_operators(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  x.squeeze_();
  return *std::get<1>(x.sort()).data_ptr<int64_t>(); // expect: device-pointer-on-host
}

float by_branch(const at::Tensor &x) {
  const float *data = x.data_ptr<float>();
  if (!x.is_cuda())
    return *data;
  return x.cpu().data_ptr<float>()[0] + x.item<float>() +
         x.data_ptr<float>()[0]; // expect: device-pointer-on-host 'x' is on the GPU
}

float host_accessor(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  auto rows = x.accessor<float, 2>();
  return rows[0][1]; // expect: device-pointer-on-host 'x' is on the GPU
}

__global__ void plain(at::TensorAccessor<float, 1> values) { values[0] = 1; }
__global__ void packed(at::PackedTensorAccessor64<float, 2> values) {
  values[0][values.size(1) - 1] = 1;
}
__global__ void shaped(const int64_t *sizes, float *out) { *out = sizes[0]; }

void packed_ok(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  packed<<<1, 1>>>(x.packed_accessor64<float, 2>());
}

void host_metadata(const at::Tensor &x) {
  plain<<<1, 1>>>(x.accessor<float, 1>()); // expect: host-pointer-to-kernel
  shaped<<<1, 1>>>(x.sizes().data(), x.data_ptr<float>()); // expect: host-pointer-to-kernel
}

void wrong_direction(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  const at::Tensor host = at::ones({4});
  cudaMemcpy(x.data_ptr(), host.data_ptr(), 16, cudaMemcpyDeviceToHost); // expect: memcpy-direction
}

at::Tensor blobs(std::vector<float> values) {
  float *device;
  cudaMalloc(&device, 16);
  cudaMemset(device, 0, 16);
  use(at::from_blob(device, {4}, at::kCUDA));
  use(at::from_blob(values.data(), {4}).cuda());
  at::from_blob(device, {4}).sum(); // expect: device-pointer-on-host name no device
  return at::from_blob(values.data(), {4}, at::kCUDA); // expect: host-pointer-to-kernel copies nothing
}

void enqueue(std::shared_ptr<std::packaged_task<void()>> task);

void in_a_task(at::Tensor x) {
  TORCH_CHECK(x.is_cuda());
  enqueue(std::make_shared<std::packaged_task<void()>>(std::bind([=] {
    *x.data_ptr<float>() = 1; // expect: device-pointer-on-host
  })));
}

void moved_elsewhere(at::Tensor &t);

void changed_unseen_unknown() {
  at::Tensor t = at::ones({4});
  moved_elsewhere(t);
  use(t);
}

void new_data_unknown(const at::Tensor &x) {
  const at::Tensor t = at::ones({4});
  t.set_data(x);
  use(t);
}
