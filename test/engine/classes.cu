// Objects, templates, callables and the standard containers.
// RUN: %verify %s
#include <array>
#include <cuda_runtime.h>
#include <functional>
#include <map>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

__global__ void touch(int *values) { *values = 1; }

struct Shallow {
  int *data;
  Shallow() { cudaMalloc(&data, 4); }
  ~Shallow() { cudaFree(data); } // expect: use-after-free a second time
};
void copied_bad() {
  Shallow first;
  Shallow second = first;
}

struct Owner {
  int *data;
  Owner() { cudaMalloc(&data, 4); }
  Owner(Owner &&other) : data(std::exchange(other.data, nullptr)) {}
  ~Owner() { cudaFree(data); }
};
static Owner make() {
  Owner made;
  return made;
}
void moved_ok() {
  Owner first = make(), second = std::move(first);
  const Owner &extended = make();
  std::vector<Owner> many(2);
  many.push_back(std::move(second));
  touch<<<1, 1>>>(many[2].data);
  touch<<<1, 1>>>(extended.data);
}
void temporary_bad() {
  int *data = make().data;
  touch<<<1, 1>>>(data); // expect: use-after-free
}

struct Source {
  virtual ~Source() = default;
  virtual int *get() = 0;
};
struct HostSource : Source {
  int value;
  int *get() override { return &value; }
};
void virtualCall_bad() {
  std::shared_ptr<Source> source = std::make_shared<HostSource>();
  touch<<<1, 1>>>(source->get()); // expect: host-pointer-to-kernel 'std::make_shared'
}

template <class... Args> void launch(void (*kernel)(Args...), Args... args) {
  kernel<<<1, 1>>>(args...); // expect: host-pointer-to-kernel
}
void variadic_bad() {
  std::array<int, 2> values;
  auto [data, size] = std::make_tuple(values.data(), values.size());
  launch(touch, data);
}
void function_bad() {
  int value;
  std::function<int *()> get = [&] { return &value; };
  touch<<<1, 1>>>(get()); // expect: host-pointer-to-kernel local variable 'value'
}

template <class T> struct Pinned {
  using value_type = T;
  T *allocate(size_t count) {
    T *memory;
    cudaMallocHost(&memory, count * sizeof(T));
    return memory;
  }
  void deallocate(T *memory, size_t) { cudaFreeHost(memory); }
};
void ownAllocator_ok() {
  std::vector<int, Pinned<int>> values(4);
  touch<<<1, 1>>>(values.data());
}
void changedThroughContainer_ok() {
  int *memory = nullptr;
  std::map<int, int **> slots{{1, &memory}};
  memory = new int;
  cudaMalloc(slots[1], 4);
  touch<<<1, 1>>>(memory);
}
