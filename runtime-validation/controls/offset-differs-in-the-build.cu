// The checker reads the default offset, but the build that runs sets an aligned one.
// verdict: refuted
// build flags: -DHEADER_BYTES=4
#ifndef HEADER_BYTES
#define HEADER_BYTES 3
#endif

__global__ void store(char *bytes) { reinterpret_cast<int *>(bytes + HEADER_BYTES)[threadIdx.x] = 1; }

int main() {
  char *bytes;
  if (cudaMalloc(&bytes, 256) != cudaSuccess) return 1;
  store<<<1, 32>>>(bytes);
  return cudaDeviceSynchronize() != cudaSuccess;
}
