// An unused inline __device__ function calls a host function; nvcc never checks
// it.
int host_only(int x);
inline __device__ int helper(int x) {
  return host_only(x);
}
