// Device functions that nvcc has and Clang's headers lack.
#pragma once
#pragma clang system_header

// Loads and stores with a cache hint. Overloads elsewhere are preferred.
template <class _T> __device__ _T __ldca(const _T *);
template <class _T> __device__ _T __ldcg(const _T *);
template <class _T> __device__ _T __ldcs(const _T *);
template <class _T> __device__ _T __ldcv(const _T *);
template <class _T> __device__ _T __ldlu(const _T *);
template <class _T> using __cuptr_same = typename std::decay<_T>::type;
template <class _T> __device__ void __stcg(_T *, __cuptr_same<_T>);
template <class _T> __device__ void __stcs(_T *, __cuptr_same<_T>);
template <class _T> __device__ void __stwb(_T *, __cuptr_same<_T>);
template <class _T> __device__ void __stwt(_T *, __cuptr_same<_T>);

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define __CUPTR_ATOMIC(__op)                                                   \
  template <class _T>                                                          \
  __device__ _T __nv_atomic_fetch_##__op(_T *, __cuptr_same<_T>, int,          \
                                         int = 0);                             \
  template <class _T>                                                          \
  __device__ void __nv_atomic_##__op(_T *, __cuptr_same<_T>, int, int = 0)
__CUPTR_ATOMIC(add);
__CUPTR_ATOMIC(sub);
__CUPTR_ATOMIC(and);
__CUPTR_ATOMIC(or);
__CUPTR_ATOMIC(xor);
__CUPTR_ATOMIC(min);
__CUPTR_ATOMIC(max);
#undef __CUPTR_ATOMIC
template <class _T>
__device__ void __nv_atomic_load(const _T *, _T *, int, int = 0);
template <class _T> __device__ _T __nv_atomic_load_n(const _T *, int, int = 0);
template <class _T>
__device__ void __nv_atomic_store(_T *, const _T *, int, int = 0);
template <class _T>
__device__ void __nv_atomic_store_n(_T *, __cuptr_same<_T>, int, int = 0);
template <class _T>
__device__ void __nv_atomic_exchange(_T *, _T *, _T *, int, int = 0);
template <class _T>
__device__ _T __nv_atomic_exchange_n(_T *, __cuptr_same<_T>, int, int = 0);
template <class _T>
__device__ bool __nv_atomic_compare_exchange(_T *, _T *, _T *, bool, int, int,
                                             int = 0);
template <class _T>
__device__ bool __nv_atomic_compare_exchange_n(_T *, _T *, __cuptr_same<_T>,
                                               bool, int, int, int = 0);
__device__ void __nv_atomic_thread_fence(int, int = 0);

// CUDA 12 removed this from the device.
extern "C" __device__ cudaError_t cudaDeviceSynchronize();

extern "C" __device__ void *__nv_aligned_device_malloc(size_t, size_t);

__device__ float2 __ffma2_rn(float2, float2, float2);
__device__ float2 __fadd2_rn(float2, float2);
__device__ float2 __fmul2_rn(float2, float2);
__device__ float2 __ffma2_rz(float2, float2, float2);
__device__ float2 __fadd2_rz(float2, float2);
__device__ float2 __fmul2_rz(float2, float2);
__device__ float2 __ffma2_rd(float2, float2, float2);
__device__ float2 __fadd2_rd(float2, float2);
__device__ float2 __fmul2_rd(float2, float2);
__device__ float2 __ffma2_ru(float2, float2, float2);
__device__ float2 __fadd2_ru(float2, float2);
__device__ float2 __fmul2_ru(float2, float2);
