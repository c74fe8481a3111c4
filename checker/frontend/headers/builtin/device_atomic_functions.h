// Atomics. They are static, as in the toolkit, so that a program may define an
// overload that older GPUs lack with either linkage.

#pragma once

#include "vector_types.h"

#ifdef __CUDA__
#define CUPTR_ATOMIC(name, T, ...)                                             \
  static __device__ T name(T *, __VA_ARGS__);                                  \
  static __device__ T name##_block(T *, __VA_ARGS__);                          \
  static __device__ T name##_system(T *, __VA_ARGS__);
#define CUPTR_INTEGER_ATOMICS(T)                                               \
  CUPTR_ATOMIC(atomicAdd, T, T)                                                \
  CUPTR_ATOMIC(atomicExch, T, T)                                               \
  CUPTR_ATOMIC(atomicMin, T, T)                                                \
  CUPTR_ATOMIC(atomicMax, T, T)                                                \
  CUPTR_ATOMIC(atomicAnd, T, T)                                                \
  CUPTR_ATOMIC(atomicOr, T, T)                                                 \
  CUPTR_ATOMIC(atomicXor, T, T)                                                \
  CUPTR_ATOMIC(atomicCAS, T, T, T)

CUPTR_INTEGER_ATOMICS(int)
CUPTR_INTEGER_ATOMICS(unsigned)
CUPTR_INTEGER_ATOMICS(unsigned long long)
CUPTR_ATOMIC(atomicSub, int, int)
CUPTR_ATOMIC(atomicSub, unsigned, unsigned)
CUPTR_ATOMIC(atomicInc, unsigned, unsigned)
CUPTR_ATOMIC(atomicDec, unsigned, unsigned)
CUPTR_ATOMIC(atomicMin, long long, long long)
CUPTR_ATOMIC(atomicMax, long long, long long)
CUPTR_ATOMIC(atomicAnd, long long, long long)
CUPTR_ATOMIC(atomicOr, long long, long long)
CUPTR_ATOMIC(atomicXor, long long, long long)
CUPTR_ATOMIC(atomicCAS, unsigned short, unsigned short, unsigned short)
CUPTR_ATOMIC(atomicExch, float, float)
CUPTR_ATOMIC(atomicAdd, float, float)
CUPTR_ATOMIC(atomicAdd, double, double)
CUPTR_ATOMIC(atomicAdd, float2, float2)
CUPTR_ATOMIC(atomicAdd, float4, float4)
#endif
