// A __shared__ object whose type has a non-empty constructor: nvcc warns, clang
// rejects.
struct Pair { int a; __device__ Pair() : a(0) {} };
__global__ void use(int *p) {
  __shared__ Pair s[32];
  s[threadIdx.x].a = 1;
  *p = s[0].a;
}
