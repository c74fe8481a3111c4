// nvcc ignores an unroll pragma that no loop follows.
__global__ void fill(int *p) {
#pragma unroll
  int i = 0;
  p[i] = 1;
}
