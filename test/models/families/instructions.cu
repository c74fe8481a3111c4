// Intrinsics and inline PTX that take one address space, or demand an alignment.
// RUN: %verify %s
#include <cstdlib>
#include <cuda_runtime.h>

__constant__ float weights[4];

__global__ void hints(float *global, int i) {
  __shared__ float tile[32], other[32];
  float own[4] = {};
  tile[i] = 0;
  global[0] = __ldg(global + i) + __ldg(weights + i);
  global[1] = __ldg(tile + i);  // expect: address-space '__ldg'
  global[2] = __ldcg(own + i);  // expect: address-space '__ldcg'
  __stcs(other + i, global[3]); // expect: address-space
}

__device__ float either(const float *values) { return __isShared(values) ? *values : __ldg(values); }
__global__ void asks(float *global) {
  __shared__ float tile[32];
  *global = either(tile) + either(global);
}

__global__ void load(const float *from, float *to) {
  asm volatile("ld.global.nc.f32 %0, [%1];" : "=f"(*to) : "l"(from));
}
__global__ void store(float *to) { asm volatile("st.f32 [%0], %1;" ::"l"(to), "f"(1.0f)); }
__global__ void add(unsigned *to) { asm volatile("red.global.add.u32 [%0], 1;" ::"l"(to)); }
__global__ void prefetch(float *from) { asm volatile("prefetch.global.L2 [%0];" ::"l"(from)); }
__global__ void predicated(float *to, int enabled) {
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %1, 0; @p st.global.f32 [%0], 0; }" ::"l"(to), "r"(enabled));
}
__global__ void skipped(float *to) { asm volatile("bra DONE; st.global.f32 [%0], 0; DONE:" ::"l"(to)); }

void sides(float *device) {
  load<<<1, 1>>>(device, device);
  load<<<1, 1>>>((float *)malloc(4), device); // expect: host-pointer-to-kernel
  store<<<1, 1>>>((float *)malloc(4));        // expect: host-pointer-to-kernel
  add<<<1, 1>>>((unsigned *)malloc(4));       // expect: host-pointer-to-kernel
  prefetch<<<1, 1>>>((float *)malloc(4));
  predicated<<<1, 1>>>((float *)malloc(4), 0);
  skipped<<<1, 1>>>((float *)malloc(4));
}

__global__ void quads(const float *a, const float *b) {
  float4 v;
  asm("ld.global.v4.f32 {%0, %1, %2, %3}, [%4 + 12];" : "=f"(v.x), "=f"(v.y), "=f"(v.z), "=f"(v.w) : "l"(a + 1));
  asm("ld.global.v2.f32 {%0, %1}, [%2 + -8];" : "=f"(v.x), "=f"(v.y) : "l"(a + 4));
  asm("ld.global.v2.f32 {%0, %1}, [%2];" : "=f"(v.x), "=f"(v.y) : "l"(b + 1)); // expect: misaligned-cast 8-byte
}

__global__ void spaces(const float *global, const float *second) {
  __shared__ __align__(16) float tile[64], other[64], third[64];
  float v;
  const unsigned at = __cvta_generic_to_shared(tile), odd = __cvta_generic_to_shared(third + 1);
  asm("ld.shared.f32 %0, [%1];" : "=f"(v) : "r"(at));
  asm("ld.f32 %0, [%1];" : "=f"(v) : "l"(tile));
  asm("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(at), "l"(global));
  asm("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(at + 4), "l"(global + 1), "n"(4));
  // With a source size, the source may not be read at all.
  asm("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(at), "l"(global + 1), "r"(0));
  asm("ld.global.f32 %0, [%1];" : "=f"(v) : "l"(other));                       // expect: address-space
  asm("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(odd), "l"(global));    // expect: misaligned-cast
  asm("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(at), "l"(second + 2)); // expect: misaligned-cast
}

void alignments() {
  float *a, *b, *c;
  cudaMalloc(&a, 256);
  cudaMalloc(&b, 256);
  cudaMalloc(&c, 256);
  quads<<<1, 1>>>(a, b);
  spaces<<<1, 1>>>(a, c);
}
