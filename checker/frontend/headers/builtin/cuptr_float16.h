// What cuda_fp16.h and cuda_bf16.h have in common. No value of these types is
// ever a pointer or a size, so only their layout matters.

#pragma once

#include "vector_types.h"

#define CUPTR_FLOAT16_TYPES(T, T2)                                             \
  struct __align__(2) T##_raw {                                                \
    unsigned short x;                                                          \
  };                                                                           \
  struct __align__(4) T2##_raw {                                               \
    unsigned short x, y;                                                       \
  };                                                                           \
  struct __align__(2) T {                                                      \
    T() = default;                                                             \
    CUPTR_BOTH T(const T##_raw &);                                             \
    CUPTR_BOTH T(float);                                                       \
    CUPTR_BOTH T(double);                                                      \
    CUPTR_BOTH T(int);                                                         \
    CUPTR_BOTH T(unsigned);                                                    \
    CUPTR_BOTH T(long);                                                        \
    CUPTR_BOTH T(unsigned long);                                               \
    CUPTR_BOTH T(long long);                                                   \
    CUPTR_BOTH T(unsigned long long);                                          \
    CUPTR_BOTH operator float() const;                                         \
    CUPTR_BOTH operator T##_raw() const;                                       \
                                                                               \
  protected:                                                                   \
    unsigned short __x;                                                        \
  };                                                                           \
  struct __align__(4) T2 {                                                     \
    T x, y;                                                                    \
    T2() = default;                                                            \
    CUPTR_BOTH T2(const T &, const T &);                                       \
    CUPTR_BOTH T2(const T2##_raw &);                                           \
    CUPTR_BOTH operator T2##_raw() const;                                      \
  };

#define CUPTR_FLOAT16_OPERATION(T, symbol, name)                               \
  CUPTR_BOTH T operator symbol(const T &, const T &);                          \
  CUPTR_BOTH T &operator symbol## = (T &, const T &);                          \
  CUPTR_BOTH T name(T, T);                                                     \
  CUPTR_BOTH T name##_rn(T, T);                                                \
  CUPTR_BOTH T name##_sat(T, T);

#define CUPTR_FLOAT16_COMPARISON(T, T2, symbol, name)                          \
  CUPTR_BOTH bool operator symbol(const T &, const T &);                       \
  CUPTR_BOTH bool operator symbol(const T2 &, const T2 &);                     \
  CUPTR_BOTH bool __h##name(T, T);                                             \
  CUPTR_BOTH T2 __h##name##2(T2, T2);                                          \
  CUPTR_BOTH bool __hb##name##2(T2, T2);                                       \
  CUPTR_BOTH unsigned __h##name##2_mask(T2, T2);

// `two` is empty for single values, and 2 for pairs.
#define CUPTR_FLOAT16_ARITHMETIC(T, two)                                       \
  CUPTR_FLOAT16_OPERATION(T, +, __hadd##two)                                   \
  CUPTR_FLOAT16_OPERATION(T, -, __hsub##two)                                   \
  CUPTR_FLOAT16_OPERATION(T, *, __hmul##two)                                   \
  CUPTR_FLOAT16_OPERATION(T, /, __h##two##div)                                 \
  CUPTR_BOTH T operator-(const T &);                                           \
  CUPTR_BOTH T __hneg##two(T), __habs##two(T), __hmin##two(T, T),              \
      __hmax##two(T, T), __hfma##two(T, T, T);                                 \
  __device__ T h##two##sqrt(T), h##two##rsqrt(T), h##two##rcp(T),              \
      h##two##exp(T), h##two##exp2(T), h##two##log(T), h##two##log2(T),        \
      h##two##sin(T), h##two##cos(T), h##two##tanh(T), h##two##floor(T),       \
      h##two##ceil(T), h##two##rint(T), h##two##trunc(T);                      \
  __device__ T __shfl_sync(unsigned, T, int, int = 32);                        \
  __device__ T __shfl_xor_sync(unsigned, T, int, int = 32);                    \
  __device__ T __shfl_up_sync(unsigned, T, unsigned, int = 32);                \
  __device__ T __shfl_down_sync(unsigned, T, unsigned, int = 32);              \
  __device__ T atomicAdd(T *, T);

#define CUPTR_FLOAT16_ROUNDED(T, word, mode)                                   \
  CUPTR_BOTH T __float2##word##mode(float), __int2##word##mode(int),           \
      __uint2##word##mode(unsigned), __short2##word##mode(short),              \
      __ushort2##word##mode(unsigned short), __ll2##word##mode(long long);     \
  CUPTR_BOTH int __##word##2int##mode(T);                                      \
  CUPTR_BOTH unsigned __##word##2uint##mode(T);

// `word` is how the conversions spell the type.
#define CUPTR_FLOAT16_CONVERSIONS(T, T2, word)                                 \
  CUPTR_FLOAT16_ROUNDED(T, word, _rn)                                          \
  CUPTR_FLOAT16_ROUNDED(T, word, _rz)                                          \
  CUPTR_FLOAT16_ROUNDED(T, word, _rd)                                          \
  CUPTR_FLOAT16_ROUNDED(T, word, _ru)                                          \
  CUPTR_BOTH T __float2##word(float), __double2##word(double),                 \
      __low2##word(T2), __high2##word(T2), __short_as_##word(short),           \
      __ushort_as_##word(unsigned short);                                      \
  CUPTR_BOTH T2 __float2##word##2_rn(float),                                   \
      __floats2##word##2_rn(float, float), __float22##word##2_rn(float2),      \
      __##word##2##word##2(T), __halves2##word##2(T, T), __low2##word##2(T2),  \
      __high2##word##2(T2), __lows2##word##2(T2, T2),                          \
      __highs2##word##2(T2, T2), __lowhigh2highlow(T2), make_##word##2(T, T);  \
  CUPTR_BOTH float __##word##2float(T), __low2float(T2), __high2float(T2);     \
  CUPTR_BOTH float2 __##word##22float2(T2);                                    \
  CUPTR_BOTH short __##word##_as_short(T);                                     \
  CUPTR_BOTH unsigned short __##word##_as_ushort(T);

#define CUPTR_FLOAT16(T, T2, word)                                             \
  CUPTR_FLOAT16_TYPES(T, T2)                                                   \
  CUPTR_FLOAT16_ARITHMETIC(T, )                                                \
  CUPTR_FLOAT16_ARITHMETIC(T2, 2)                                              \
  CUPTR_FLOAT16_COMPARISON(T, T2, ==, eq)                                      \
  CUPTR_FLOAT16_COMPARISON(T, T2, !=, ne)                                      \
  CUPTR_FLOAT16_COMPARISON(T, T2, <, lt)                                       \
  CUPTR_FLOAT16_COMPARISON(T, T2, <=, le)                                      \
  CUPTR_FLOAT16_COMPARISON(T, T2, >, gt)                                       \
  CUPTR_FLOAT16_COMPARISON(T, T2, >=, ge)                                      \
  CUPTR_FLOAT16_CONVERSIONS(T, T2, word)                                       \
  CUPTR_BOTH bool __hisnan(T);                                                 \
  CUPTR_BOTH int __hisinf(T)
