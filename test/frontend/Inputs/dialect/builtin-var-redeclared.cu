// The project declares threadIdx itself (to please an IDE); that conflicts with
// clang's proxy type.
#ifndef __CUDA_ARCH__
extern const uint3 threadIdx;
#endif
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
