// Declaration and definition disagree on __host__/__device__; nvcc merges them,
// clang sees overloads.
struct Vec {
  float x;
  __host__ __device__ float length() const;
};
__device__ float Vec::length() const { return x; }
__global__ void use(Vec *v, float *out) { *out = v->length(); }
