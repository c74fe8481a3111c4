__global__ void fill(float *out) { out[0] = 1; }

void run() {
  float *values;
  cudaMalloc(&values, 16);
  fill<<<1, 1>>>(values);
}
