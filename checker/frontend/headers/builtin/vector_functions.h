// make_float4 and its kin.

#pragma once

#include "vector_types.h"

#define CUPTR_MAKER(name, parameters, ...)                                     \
  static __inline__ CUPTR_BOTH name make_##name parameters {                   \
    name made = {__VA_ARGS__};                                                 \
    return made;                                                               \
  }

#define CUPTR_MAKERS(stem, T)                                                  \
  CUPTR_MAKER(stem##1, (T x), x)                                               \
  CUPTR_MAKER(stem##2, (T x, T y), x, y)                                       \
  CUPTR_MAKER(stem##3, (T x, T y, T z), x, y, z)                               \
  CUPTR_MAKER(stem##4, (T x, T y, T z, T w), x, y, z, w)
CUPTR_VECTOR_FAMILIES(CUPTR_MAKERS)

CUPTR_MAKER(double4_16a, (double x, double y, double z, double w), x, y, z, w)
CUPTR_MAKER(double4_32a, (double x, double y, double z, double w), x, y, z, w)
