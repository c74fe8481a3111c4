// Functions that the standard library calls.
// RUN: %verify %s
#include <algorithm>
#include <condition_variable>
#include <cuda_runtime.h>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

__global__ void touch(int *values) { *values = 1; }

static int *onDevice() {
  int *block;
  cudaMalloc(&block, 64);
  return block;
}
static int *onHost() { return new int[16]; }

void forEach_bad() {
  std::vector<int *> blocks{onDevice(), onHost()};
  std::for_each(blocks.begin(), blocks.end(),
                [](int *block) { cudaFree(block); }); // expect: mismatched-free
}
void transform_ok() {
  std::vector<int *> blocks{onHost(), onHost()};
  std::transform(blocks.begin(), blocks.end(), blocks.begin(), [](int *) { return onDevice(); });
  touch<<<1, 1>>>(blocks[1]);
}
void generate_bad() {
  int *blocks[2];
  std::generate(blocks, blocks + 2, onHost);
  touch<<<1, 1>>>(blocks[1]); // expect: host-pointer-to-kernel
}
struct Named {
  int id;
  int *data;
};
void findIf_bad() {
  std::vector<Named> all{{1, onDevice()}, {2, onHost()}};
  auto withId = [&](int id) {
    return std::find_if(all.begin(), all.end(), [=](const Named &n) { return n.id == id; })->data;
  };
  touch<<<1, 1>>>(withId(1));
  touch<<<1, 1>>>(withId(2)); // expect: host-pointer-to-kernel
}

void functionThatOwns_bad() {
  std::vector<int> values(16);
  std::function<int *()> provide = [values]() mutable { return values.data(); };
  touch<<<1, 1>>>(provide()); // expect: host-pointer-to-kernel
}
void emptyFunction_ok() {
  int *block = onDevice();
  std::function<void()> release = [block] { cudaFree(block); };
  release = nullptr;
  if (release)
    release();
  cudaFree(block);
}
void functionByName_bad() {
  std::map<std::string, std::function<int *()>> allocators{{"gpu", onDevice}, {"cpu", onHost}};
  touch<<<1, 1>>>(allocators["gpu"]());
  touch<<<1, 1>>>(allocators["cpu"]()); // expect: host-pointer-to-kernel
}
void genericLambda_bad() {
  auto same = [](auto value) { return value; };
  std::function<int *(int *)> pass = same;
  same(1.0);
  touch<<<1, 1>>>(pass(onHost())); // expect: host-pointer-to-kernel
}

static int *second(int *, int *other) { return other; }
void bind_bad() {
  std::function<int *(int *)> pick = std::bind(second, std::placeholders::_1, onHost());
  touch<<<1, 1>>>(pick(onDevice())); // expect: host-pointer-to-kernel
}
struct Worker {
  int *data = onHost();
  void upload() { data = onDevice(); }
  void release() { cudaFree(data); }
};
void invoke_ok() {
  Worker worker;
  std::invoke(&Worker::upload, worker);
  touch<<<1, 1>>>(std::invoke(&Worker::data, &worker));
}
void boundMethod_bad() {
  Worker worker;
  worker.upload();
  std::bind(&Worker::release, &worker)();
  touch<<<1, 1>>>(worker.data); // expect: use-after-free
}

static void clear(int *block) { *block = 0; } // expect: device-pointer-on-host
void thread_bad() { std::thread(clear, onDevice()).join(); }
static void replace(int *&block) { block = onDevice(); }
void threadByReference_ok() {
  int *block = onHost();
  std::thread(replace, std::ref(block)).join();
  touch<<<1, 1>>>(block);
}
void threadsInVector_bad() {
  Worker worker;
  worker.upload();
  std::vector<std::thread> threads;
  threads.emplace_back(&Worker::release, &worker);
  threads[0].join();
  touch<<<1, 1>>>(worker.data); // expect: use-after-free
}
void threadThatWaits_ok() {
  int *block = onHost();
  std::promise<void> ready;
  std::thread consumer([&] {
    ready.get_future().wait();
    touch<<<1, 1>>>(block);
  });
  block = onDevice();
  ready.set_value();
  consumer.join();
}
void async_bad() {
  auto pending = std::async(std::launch::async, [] { return onHost(); });
  touch<<<1, 1>>>(pending.get()); // expect: host-pointer-to-kernel
}
void deferred_ok() {
  int *block = onHost();
  auto later = std::async(std::launch::deferred, [&] { touch<<<1, 1>>>(block); });
  block = onDevice();
  later.get();
}
