// nvcc defines __CUDACC__ as 1; clang's wrapper defines it as empty, so "#if
// __CUDACC__" is malformed.
#if __CUDACC__
#define BOTH __host__ __device__
#endif
BOTH int twice(int x) { return 2 * x; }
