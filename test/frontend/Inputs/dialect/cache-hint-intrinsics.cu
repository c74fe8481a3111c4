// The cache-hint store __stcs (also __stcg, __stwb, __ldca, __ldlu) is missing
// from clang's CUDA headers.
__global__ void copy(float *out, const float *in) {
  float v = in[threadIdx.x];
  __stcs(out + threadIdx.x, v);
}
