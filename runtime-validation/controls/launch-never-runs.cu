// The flagged launch needs an argument that the run does not give.
// verdict: not-reached
__global__ void clear(int *values) { values[threadIdx.x] = 0; }

int main(int argc, char **) {
  int values[4];
  if (argc > 1) clear<<<1, 4>>>(values);
  return cudaDeviceSynchronize() != cudaSuccess;
}
