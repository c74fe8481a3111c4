// Device mathematics and integer intrinsics. Clang ships these with its own
// headers, and uses the same ones with a toolkit.

#pragma once

#include "common_functions.h"

#ifdef __CUDA__
#include <climits>
#include <cmath>
#include <cstdlib>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Clang's headers choose their declarations by this, and cuda.h may not be in
// use.
#pragma push_macro("CUDA_VERSION")
#undef CUDA_VERSION
#define CUDA_VERSION 13000
// clang-format off
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_complex_builtins.h>
// clang-format on
#pragma pop_macro("CUDA_VERSION")

// CUDA's min and max work on both sides, and on operands of mixed type. They
// have bodies because they often bound an index.
#define CUPTR_MIN_MAX(side, Result, A, B)                                      \
  static inline side Result min(A a, B b) {                                    \
    return (Result)a < (Result)b ? (Result)a : (Result)b;                      \
  }                                                                            \
  static inline side Result max(A a, B b) {                                    \
    return (Result)a > (Result)b ? (Result)a : (Result)b;                      \
  }
#define CUPTR_UNSIGNED_MIN_MAX(T)                                              \
  CUPTR_MIN_MAX(CUPTR_BOTH, unsigned T, unsigned T, unsigned T)                \
  CUPTR_MIN_MAX(CUPTR_BOTH, unsigned T, unsigned T, T)                         \
  CUPTR_MIN_MAX(CUPTR_BOTH, unsigned T, T, unsigned T)

CUPTR_MIN_MAX(__host__, int, int, int)
CUPTR_MIN_MAX(CUPTR_BOTH, long, long, long)
CUPTR_MIN_MAX(CUPTR_BOTH, long long, long long, long long)
CUPTR_MIN_MAX(CUPTR_BOTH, float, float, float)
CUPTR_MIN_MAX(CUPTR_BOTH, double, double, double)
CUPTR_MIN_MAX(CUPTR_BOTH, double, double, float)
CUPTR_MIN_MAX(CUPTR_BOTH, double, float, double)
CUPTR_UNSIGNED_MIN_MAX(int)
CUPTR_UNSIGNED_MIN_MAX(long)
CUPTR_UNSIGNED_MIN_MAX(long long)

// The toolkit adds these to the host's library, and overloads them for float.
#define CUPTR_EXTRA_MATH(name)                                                 \
  extern "C" double name(double) throw();                                      \
  extern "C" float name##f(float) throw();                                     \
  static inline CUPTR_BOTH float name(float x) { return name##f(x); }
CUPTR_EXTRA_MATH(rsqrt)
CUPTR_EXTRA_MATH(rcbrt)
CUPTR_EXTRA_MATH(sinpi)
CUPTR_EXTRA_MATH(cospi)
CUPTR_EXTRA_MATH(erfinv)
CUPTR_EXTRA_MATH(erfcinv)
CUPTR_EXTRA_MATH(erfcx)
CUPTR_EXTRA_MATH(normcdf)
CUPTR_EXTRA_MATH(normcdfinv)

static inline CUPTR_BOTH void sincos(float x, float *sine, float *cosine) {
  sincosf(x, sine, cosine);
}
#endif
