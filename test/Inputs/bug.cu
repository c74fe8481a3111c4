__global__ void fill(float *out) { out[0] = 1; }

int main() {
  float values[4];
  fill<<<1, 1>>>(values);
}
