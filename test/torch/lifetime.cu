// A tensor's memory lives as long as any tensor shares it.
// REQUIRES: torch
// RUN: %verify %s %torch
#include <ATen/ATen.h>
#include <functional>
#include <map>
#include <tuple>

__global__ void fill(float *data) { *data = 1; }
static at::Tensor fresh() { return at::zeros({4, 4}, at::kCUDA); }

struct Holder {
  at::Tensor kept;
};

// Each of these keeps the memory of a tensor that dies.
template <class Keep> static void outlives(Keep keep) {
  float *data;
  auto kept = [&] {
    const at::Tensor t = fresh();
    data = t.data_ptr<float>();
    return keep(t);
  }();
  fill<<<1, 1>>>(data);
}

void keepers() {
  using T = const at::Tensor &;
  outlives([](T t) { return t; });
  outlives([](T t) { return t.view({-1}); });
  outlives([](T t) { return t[1].detach(); });
  outlives([](T t) { return t.contiguous().cuda(); });
  outlives([](T t) { return t.chunk(2); });
  outlives([](T t) { return t.index({0}); });
  outlives([](T t) { return t.storage(); });
  outlives([](T t) { return Holder{t}; });
  outlives([](T t) { return std::optional<at::Tensor>(t); });
  outlives([](T t) { return std::make_tuple(t, 1); });
  outlives([](T t) { return std::vector<at::Tensor>{t, t}; });
  outlives([](T t) { return std::map<int, at::Tensor>{{1, t}}; });
  outlives([](T t) { return std::make_shared<Holder>(Holder{t}); });
  outlives([](T t) { return std::function<void()>([t] {}); });
  outlives([](T t) { return c10::IValue(t); });
  outlives([](T t) { return c10::List<at::Tensor>({t}); });
}

void kept_in_a_loop(int count) {
  std::vector<at::Tensor> all;
  std::vector<float *> pointers;
  for (int i = 0; i < count; ++i) {
    at::Tensor t = fresh();
    pointers.push_back(t.data_ptr<float>());
    all.emplace_back(std::move(t));
  }
  for (float *data : pointers)
    fill<<<1, 1>>>(data);
}

void optional_workspace(bool wanted) {
  at::Tensor workspace;
  float *data = nullptr;
  if (wanted) {
    workspace = fresh();
    data = workspace.data_ptr<float>();
  }
  { const at::Tensor copy = workspace; }
  if (workspace.defined())
    fill<<<1, 1>>>(data);
}

void may_be_itself(const at::Tensor &x) {
  float *data = x.contiguous().data_ptr<float>();
  fill<<<1, 1>>>(data);
}

void copies_elements() {
  const at::Tensor t = fresh();
  float *data = t.data_ptr<float>();
  t[0] = at::ones({4}, at::kCUDA);
  t.resize_({2});
  fill<<<1, 1>>>(data);
}

void block_local(const at::Tensor &x, bool split) {
  float *scratch = nullptr;
  if (split) {
    at::Tensor partial = at::zeros({8}, x.options());
    scratch = partial.data_ptr<float>();
  }
  if (split)
    fill<<<1, 1>>>(scratch); // expect: use-after-free tensor 'partial'
}

struct Params {
  float *partial, *out;
};
void launch(const Params &params, cudaStream_t stream);

static void split_into(Params &params) {
  const at::Tensor partial = fresh();
  params.partial = partial.data_ptr<float>();
}

void never_used() {
  Params params{};
  split_into(params);
  launch(params, nullptr); // expect: use-after-free 'launch' is given the data of tensor 'partial'
}

void used_before() {
  Params params{};
  {
    const at::Tensor partial = fresh();
    params.partial = partial.data_ptr<float>();
    launch(params, nullptr);
  }
  launch(params, nullptr);
}

void temporaries(const at::Tensor &x) {
  TORCH_CHECK(x.is_cuda());
  float *sum = (x + x).data_ptr<float>();
  fill<<<1, 1>>>(sum); // expect: use-after-free
  float *dense = fresh().t().contiguous().data_ptr<float>();
  fill<<<1, 1>>>(dense); // expect: use-after-free
  float *flat = fresh().t().reshape({-1}).data_ptr<float>();
  fill<<<1, 1>>>(flat); // expect: use-after-free
  const float *host = x.cpu().data_ptr<float>();
  TORCH_CHECK(*host > 0); // expect: use-after-free
}

void rebound() {
  at::Tensor t = fresh();
  float *data = t.data_ptr<float>();
  t = t.clone();
  fill<<<1, 1>>>(data); // expect: use-after-free
}

void grown() {
  const at::Tensor t = fresh();
  float *data = t.data_ptr<float>();
  t.resize_({64});
  fill<<<1, 1>>>(t.data_ptr<float>());
  fill<<<1, 1>>>(data); // expect: use-after-free
}

void not_ours() {
  const at::Tensor t = fresh();
  cudaFree(t.data_ptr()); // expect: mismatched-free tensor 't'
}

void two_owners() {
  float *data;
  cudaMalloc(&data, 16);
  at::from_blob(data, {4}, [](void *p) { cudaFree(p); }, at::kCUDA);
  cudaFree(data); // expect: use-after-free a second time
}

static at::Tensor dangling() {
  float values[4] = {};
  return at::from_blob(values, {4});
}

at::Tensor upload() {
  return dangling().cuda(); // expect: use-after-free
}
