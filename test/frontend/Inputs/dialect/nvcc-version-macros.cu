// Code guarded by __NVCC__ and __CUDACC_VER_MAJOR__, which clang does not
// define.
#if defined(__NVCC__) && __CUDACC_VER_MAJOR__ >= 11
__global__ void fill(int *p) { p[threadIdx.x] = 1; }
#endif
void launch(int *p) {
  fill<<<1, 32>>>(p);
}
