// Code for early GPUs defines what the toolkit has since gained.
__device__ double atomicAdd(double *sum, double x) { return *sum += x; }
__global__ void add(double *sum) { atomicAdd(sum, 1.0); }
