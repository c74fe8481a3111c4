// A table of 16 weights is read by a block of 32 threads.
__constant__ float weights[16];

__global__ void weigh(float *out) {
#ifdef FIXED
  if (threadIdx.x >= 16) return;
#endif
  out[threadIdx.x] = weights[threadIdx.x];  // expect: cuptr-out-of-bounds
}

int main() {
  float *out;
  if (cudaMalloc(&out, 32 * sizeof(float)) != cudaSuccess) return 2;
  weigh<<<1, 32>>>(out);
  return cudaDeviceSynchronize() != cudaSuccess;
}
