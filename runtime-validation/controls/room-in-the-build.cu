// The checker reads a short buffer, but the build that runs makes room for every thread.
// verdict: refuted
// build flags: -DLENGTH=128
#ifndef LENGTH
#define LENGTH 100
#endif

__global__ void mark(int *values) { values[threadIdx.x] = 1; }

int main() {
  int *values;
  if (cudaMalloc(&values, LENGTH * sizeof(int)) != cudaSuccess) return 1;
  mark<<<1, 128>>>(values);
  return cudaDeviceSynchronize() != cudaSuccess;
}
