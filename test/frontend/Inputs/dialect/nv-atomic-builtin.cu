// The __nv_atomic_* functions are built into nvcc and declared nowhere for
// clang.
__global__ void bump(int *p) {
  __nv_atomic_fetch_add(p, 1, __NV_ATOMIC_RELAXED,
                        __NV_THREAD_SCOPE_DEVICE);
}
