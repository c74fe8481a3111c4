// A definition leaves out the attributes of its declaration; nvcc keeps them.
struct Vec {
  float x;
  __host__ __device__ float length() const;
  __device__ void clear();
};
float Vec::length() const { return x; }
void Vec::clear() { x = 0; }
__global__ void use(Vec *v) {
  if (v->length() > 1)
    v->clear();
}
