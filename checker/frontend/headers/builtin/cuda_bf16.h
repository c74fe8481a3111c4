// Brain floating point.

#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#ifdef __cplusplus
#include "cuda_fp16.h"

CUPTR_FLOAT16(__nv_bfloat16, __nv_bfloat162, bfloat16);

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

#endif
