// Half precision.

#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#ifdef __cplusplus
#include "cuptr_float16.h"

CUPTR_FLOAT16(__half, __half2, half);

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
#endif

#endif
