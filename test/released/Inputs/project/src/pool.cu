#include "../third_party/vendor.cuh"

namespace pool {
void *take(size_t bytes);
void give(void *block);
} // namespace pool
void upload_now(void *to, const void *from, size_t bytes);
void scale_on_device(float *values, float factor);

#ifdef GPU
void onHost() { *(float *)pool::take(4) = 1; }
#endif
void wrongRelease() { cudaFree(pool::take(4)); }
void released() { void *p = pool::take(4); pool::give(p); pool::give(p); }
void swapped() { float value = 0; upload_now(&value, pool::take(4), 4); }
void toLibrary() { float value = 0; scale_on_device(&value, 2); }
void ruleIsOff() { float values[4] = {}; cudaMemcpy(pool::take(4), values, 16, cudaMemcpyHostToDevice); }
void filtered() { vendored(); }
