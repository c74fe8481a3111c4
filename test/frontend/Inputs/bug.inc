
__global__ void addedKernel(int *Data) { Data[0] = 1; }
void addedBug() {
  int OnHost[4];
  addedKernel<<<1, 1>>>(OnHost);
}
