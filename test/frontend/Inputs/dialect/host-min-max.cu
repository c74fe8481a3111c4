// nvcc declares global min/max (mixed signedness, float, double) for host code;
// clang has device-only ones.
__global__ void fill(float *p, int n) { p[threadIdx.x] = n; }
void launch(float *p, unsigned n, int limit) {
  unsigned threads = min(n, limit);
  float scale = max(1.0f, 2.0);
  fill<<<1, threads>>>(p, (int)scale);
}
