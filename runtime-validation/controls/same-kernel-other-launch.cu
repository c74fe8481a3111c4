// The kernel runs, but from another launch than the one that is flagged.
// verdict: not-reached
__global__ void clear(int *values) { values[threadIdx.x] = 0; }

int main(int argc, char **) {
  int host[4], *device;
  if (cudaMalloc(&device, sizeof host) != cudaSuccess) return 1;
  clear<<<1, 4>>>(device);
  if (argc > 1) clear<<<1, 4>>>(host);
  return cudaDeviceSynchronize() != cudaSuccess;
}
