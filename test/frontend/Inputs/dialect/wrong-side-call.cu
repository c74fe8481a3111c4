// Code for both sides calls a host function, at which nvcc only warns.
int host_only(int x);
__host__ __device__ int helper(int x) {
#ifdef __CUDA_ARCH__
  x += threadIdx.x;
#endif
  return host_only(x);
}
