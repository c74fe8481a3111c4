// Short vectors and dim3.

#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

// Calls `each` with the stem of every family's names, and its element type.
// clang-format off
#define CUPTR_VECTOR_FAMILIES(each)                                            \
  each(char, signed char)    each(uchar, unsigned char)                        \
  each(short, short)         each(ushort, unsigned short)                      \
  each(int, int)             each(uint, unsigned)                              \
  each(long, long)           each(ulong, unsigned long)                        \
  each(longlong, long long)  each(ulonglong, unsigned long long)               \
  each(float, float)         each(double, double)
// clang-format on

#define CUPTR_VECTOR(name, T, bytes, ...)                                      \
  typedef struct __align__(bytes) name {                                       \
    T __VA_ARGS__;                                                             \
  } name;

// Pairs and quadruples are aligned to their size, up to 16 bytes.
#define CUPTR_VECTORS(stem, T)                                                 \
  CUPTR_VECTOR(stem##1, T, sizeof(T), x)                                       \
  CUPTR_VECTOR(stem##2, T, 2 * sizeof(T), x, y)                                \
  CUPTR_VECTOR(stem##3, T, sizeof(T), x, y, z)                                 \
  CUPTR_VECTOR(stem##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16, x, y, z, w)
CUPTR_VECTOR_FAMILIES(CUPTR_VECTORS)

#define CUPTR_WIDE_VECTORS(stem, T)                                            \
  CUPTR_VECTOR(stem##4_16a, T, 16, x, y, z, w)                                 \
  CUPTR_VECTOR(stem##4_32a, T, 32, x, y, z, w)
CUPTR_WIDE_VECTORS(long, long)
CUPTR_WIDE_VECTORS(ulong, unsigned long)
CUPTR_WIDE_VECTORS(longlong, long long)
CUPTR_WIDE_VECTORS(ulonglong, unsigned long long)
CUPTR_WIDE_VECTORS(double, double)

#if defined(__cplusplus) && __cplusplus >= 201103L
#define CUPTR_CONSTEXPR constexpr
#else
#define CUPTR_CONSTEXPR
#endif

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  CUPTR_BOTH CUPTR_CONSTEXPR dim3(unsigned width = 1, unsigned height = 1,
                                  unsigned depth = 1)
      : x(width), y(height), z(depth) {}
  CUPTR_BOTH CUPTR_CONSTEXPR dim3(uint3 size)
      : x(size.x), y(size.y), z(size.z) {}
  CUPTR_BOTH operator uint3() const {
    uint3 size = {x, y, z};
    return size;
  }
#endif
} dim3;

#endif
