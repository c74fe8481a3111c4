// The kernel fills one buffer, and the host downloads the other.
__global__ void answer(int *out) { *out = 42; }

int main() {
  int *result, *spare;
  int host[2];
  if (cudaMalloc(&result, sizeof(int)) != cudaSuccess || cudaMalloc(&spare, sizeof(int)) != cudaSuccess) return 2;
  answer<<<1, 1>>>(result);
#ifdef FIXED
  spare = result;
#endif
  if (cudaMemcpy(host, spare, sizeof(int), cudaMemcpyDeviceToHost) != cudaSuccess) return 2;
  return host[0] != 42;  // expect: cuptr-uninitialized-memory
}
