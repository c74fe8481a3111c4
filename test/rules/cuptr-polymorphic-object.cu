// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda_runtime.h>
#include <new>

struct Shape {
  int id = 0;
  __host__ __device__ virtual int corners() const { return 0; }
};
struct Named {
  __host__ __device__ virtual int letters() const { return 0; }
};
struct Square final : Named, Shape {
  __host__ __device__ int corners() const override { return 4; }
};
__global__ void count(const Shape *shape, int *out) { *out = shape->corners(); }
__global__ void direct(const Square *square, int *out) { *out = square->corners() + square->id; }
__global__ void construct(void *place) { new (place) Square; }

Square *managed() {
  void *memory;
  cudaMallocManaged(&memory, sizeof(Square));
  return (Square *)memory;
}

void builtOnHost_bad(int *out) {
  Shape *shape = new (managed()) Square;
  count<<<1, 1>>>(shape, out); // expect: polymorphic-object the 'Square' was constructed on the host
}
int builtOnDevice_bad() {
  Square *square = managed();
  construct<<<1, 1>>>(square);
  cudaDeviceSynchronize();
  Shape *shape = square;
  return shape->corners(); // expect: polymorphic-object constructed on the device
}
void rebuilt_ok(int *out) {
  Square *square = new (managed()) Square;
  construct<<<1, 1>>>(square);
  count<<<1, 1>>>(square, out);
}
void noVirtualCall_ok(int *out) { direct<<<1, 1>>>(new (managed()) Square, out); }
