// Another kernel faults first, with the very error that the flagged launch would give.
// verdict: inconclusive
__global__ void clear(int *values, long long first) { values[first + threadIdx.x] = 0; }

int main(int argc, char **) {
  int host[4], *device;
  if (cudaMalloc(&device, sizeof host) != cudaSuccess) return 1;
  clear<<<1, 4>>>(device, static_cast<long long>(argc) << 34);
  clear<<<1, 4>>>(host, 0);
  return cudaDeviceSynchronize() != cudaSuccess;
}
