// Warp intrinsics, cache hints and the rest of what math_functions.h leaves
// out.

#pragma once

#include "math_functions.h"
#include "vector_types.h"

#ifdef __CUDA__

// Warps

#define CUPTR_WARP_EXCHANGES(T)                                                \
  __device__ T __shfl_sync(unsigned, T, int, int = 32);                        \
  __device__ T __shfl_xor_sync(unsigned, T, int, int = 32);                    \
  __device__ T __shfl_up_sync(unsigned, T, unsigned, int = 32);                \
  __device__ T __shfl_down_sync(unsigned, T, unsigned, int = 32);              \
  __device__ T __shfl(T, int, int = 32);                                       \
  __device__ T __shfl_xor(T, int, int = 32);                                   \
  __device__ T __shfl_up(T, unsigned, int = 32);                               \
  __device__ T __shfl_down(T, unsigned, int = 32);                             \
  __device__ unsigned __match_any_sync(unsigned, T);                           \
  __device__ unsigned __match_all_sync(unsigned, T, int *);
CUPTR_WARP_EXCHANGES(int)
CUPTR_WARP_EXCHANGES(unsigned)
CUPTR_WARP_EXCHANGES(long)
CUPTR_WARP_EXCHANGES(unsigned long)
CUPTR_WARP_EXCHANGES(long long)
CUPTR_WARP_EXCHANGES(unsigned long long)
CUPTR_WARP_EXCHANGES(float)
CUPTR_WARP_EXCHANGES(double)

__device__ void __syncwarp(unsigned = ~0U);
__device__ unsigned __activemask();
__device__ unsigned __ballot_sync(unsigned, int);
__device__ int __all_sync(unsigned, int);
__device__ int __any_sync(unsigned, int);
__device__ int __uni_sync(unsigned, int);
__device__ unsigned __fns(unsigned, unsigned, int);
template <class T> __device__ T __reduce_add_sync(unsigned, T);
template <class T> __device__ T __reduce_min_sync(unsigned, T);
template <class T> __device__ T __reduce_max_sync(unsigned, T);
__device__ unsigned __reduce_and_sync(unsigned, unsigned);
__device__ unsigned __reduce_or_sync(unsigned, unsigned);
__device__ unsigned __reduce_xor_sync(unsigned, unsigned);

// Loads and stores with a cache hint

template <class T> __device__ T __ldg(const T *);
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T, class Value> __device__ void __stwb(T *, Value);
template <class T, class Value> __device__ void __stcg(T *, Value);
template <class T, class Value> __device__ void __stcs(T *, Value);
template <class T, class Value> __device__ void __stwt(T *, Value);

// Address spaces

__device__ unsigned __isGlobal(const void *);
__device__ unsigned __isShared(const void *);
__device__ unsigned __isConstant(const void *);
__device__ unsigned __isLocal(const void *);
__device__ unsigned __isGridConstant(const void *);
__device__ size_t __cvta_generic_to_global(const void *);
__device__ size_t __cvta_generic_to_shared(const void *);
__device__ size_t __cvta_generic_to_constant(const void *);
__device__ size_t __cvta_generic_to_local(const void *);
__device__ void *__cvta_global_to_generic(size_t);
__device__ void *__cvta_shared_to_generic(size_t);
__device__ void *__cvta_constant_to_generic(size_t);
__device__ void *__cvta_local_to_generic(size_t);

// Arithmetic

__device__ unsigned __funnelshift_l(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_lc(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_r(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_rc(unsigned, unsigned, unsigned);
__device__ int __dp4a(int, int, int);
__device__ int __dp4a(char4, char4, int);
__device__ unsigned __dp4a(unsigned, unsigned, unsigned);
__device__ unsigned __dp4a(uchar4, uchar4, unsigned);
__device__ int __dp2a_lo(int, int, int);
__device__ int __dp2a_hi(int, int, int);

__device__ void __nanosleep(unsigned);
#endif
