// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
// RUN: %cuptr check %s --pageable-memory-access | count 0
#include <cstdlib>
#include <cuda_runtime.h>
#include <memory>
#include <vector>

__global__ void scale(float *data) { data[threadIdx.x] *= 2; }

void heap_bad() {
  float *data = (float *)malloc(128);
  scale<<<1, 32>>>(data); // expect: host-pointer-to-kernel through parameter 'data': memory from 'malloc'
}
void stack_bad() {
  float data[32];
  scale<<<1, 32>>>(data + 0); // expect: host-pointer-to-kernel local variable 'data'
}
float table[32];
void global_bad() {
  scale<<<1, 32>>>(table); // expect: host-pointer-to-kernel variable 'table'
}
void vector_bad(std::vector<float> &values) {
  scale<<<1, 32>>>(values.data()); // expect: host-pointer-to-kernel 'std::vector<float>'
}
void unique_bad() {
  auto data = std::make_unique<float[]>(32);
  scale<<<1, 32>>>(data.get()); // expect: host-pointer-to-kernel 'new[]'
}

struct View {
  float *data;
  int size;
};
__global__ void byValue(View view) { view.data[0] = 1; }
__global__ void byPointer(View *view) { view->data[0] = 1; }
__global__ void byReference(const int &count, int *out) { *out = count; }
__global__ void sizeOnly(View view, int *out) { *out = view.data ? view.size : 0; }

void field_bad() {
  byValue<<<1, 1>>>(View{new float[4], 4}); // expect: host-pointer-to-kernel through 'view.data'
}
void shallowCopy_bad() {
  View view{new float[4], 4}, *copy;
  cudaMalloc(&copy, sizeof view);
  cudaMemcpy(copy, &view, sizeof view, cudaMemcpyHostToDevice);
  byPointer<<<1, 1>>>(copy); // expect: host-pointer-to-kernel
}
void deepCopy_ok() {
  View view{new float[4], 4}, *copy;
  float *data;
  cudaMalloc(&copy, sizeof view);
  cudaMalloc(&data, 16);
  cudaMemcpy(copy, &view, sizeof view, cudaMemcpyHostToDevice);
  cudaMemcpy(&copy->data, &data, sizeof data, cudaMemcpyHostToDevice);
  byPointer<<<1, 1>>>(copy);
}
void reference_bad(int *out) {
  int count = 3;
  byReference<<<1, 1>>>(count, out); // expect: host-pointer-to-kernel
}
void carried_unknown(int *out) { sizeOnly<<<1, 1>>>(View{new float[4], 4}, out); }

template <class Body> __global__ void run(Body body) { body(); }
void capture_bad() {
  int total = 0, *where = &total;
  run<<<1, 1>>>([=] __device__() { *where = 1; }); // expect: host-pointer-to-kernel 'body.where'
}

__device__ float *published;
__global__ void usePublished() { published[0] = 1; }
void symbol_bad() {
  float *data = new float[4];
  cudaMemcpyToSymbol(published, &data, sizeof data);
  usePublished<<<1, 1>>>(); // expect: host-pointer-to-kernel
}

__global__ void elsewhere(float *data);
void unseenKernel_bad() {
  elsewhere<<<1, 1>>>(new float[4]); // expect: host-pointer-to-kernel
}

__managed__ float shared[32];
void visibleMemory_ok() {
  float *pinned, *managed;
  cudaMallocHost(&pinned, 128);
  cudaMallocManaged(&managed, 128);
  scale<<<1, 32>>>(pinned);
  scale<<<1, 32>>>(managed);
  scale<<<1, 32>>>(shared);
}
