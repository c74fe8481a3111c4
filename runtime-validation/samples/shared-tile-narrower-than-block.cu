// The tile has room for 64 threads, and the launch has 128.
#ifdef FIXED
constexpr int kTile = 128;
#else
constexpr int kTile = 64;
#endif

__global__ void reverse(int *out) {
  __shared__ int tile[kTile];
  tile[threadIdx.x] = threadIdx.x;  // expect: cuptr-out-of-bounds
  __syncthreads();
  *out = tile[0];
}

int main() {
  int *out;
  if (cudaMalloc(&out, sizeof(int)) != cudaSuccess) return 2;
  reverse<<<1, 128>>>(out);
  return cudaDeviceSynchronize() != cudaSuccess;
}
