// Complex numbers as pairs.

#pragma once

#include "vector_types.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define CUPTR_COMPLEX(T, Part, f)                                              \
  CUPTR_BOTH Part cuCreal##f(T), cuCimag##f(T), cuCabs##f(T);                  \
  CUPTR_BOTH T make_##T(Part, Part), cuConj##f(T), cuCadd##f(T, T),            \
      cuCsub##f(T, T), cuCmul##f(T, T), cuCdiv##f(T, T), cuCfma##f(T, T, T)

CUPTR_COMPLEX(cuFloatComplex, float, f);
CUPTR_COMPLEX(cuDoubleComplex, double, );
CUPTR_BOTH cuComplex make_cuComplex(float, float);
CUPTR_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex);
CUPTR_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex);
