// The host crashes for a reason of its own, before the flagged launch.
// verdict: not-reached
#include <csignal>

__global__ void clear(int *values) { values[threadIdx.x] = 0; }

int main(int argc, char **) {
  int values[4];
  if (argc == 1) std::raise(SIGSEGV);
  clear<<<1, 4>>>(values);
  return cudaDeviceSynchronize() != cudaSuccess;
}
