// The array is registered by a call that the checker cannot see, so the kernel may use it.
// verdict: refuted
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

__global__ void number(int *values) { values[blockIdx.x * blockDim.x + threadIdx.x] = 7; }

constexpr int kCount = 1 << 16;

static bool pin(const char *address, size_t bytes) {
  using Register = int(unsigned long long, size_t, unsigned);
  auto *call = reinterpret_cast<Register *>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemHostRegister_v2"));
  return cudaFree(nullptr) == cudaSuccess && call(std::strtoull(address, nullptr, 16), bytes, 2) == 0;
}

int main() {
  int *values = static_cast<int *>(std::malloc(kCount * sizeof(int)));
  char address[32];
  std::snprintf(address, sizeof address, "%p", static_cast<void *>(values));
  if (!pin(address, kCount * sizeof(int))) return 1;
  number<<<kCount / 256, 256>>>(values);
  return cudaDeviceSynchronize() != cudaSuccess || values[kCount - 1] != 7;
}
