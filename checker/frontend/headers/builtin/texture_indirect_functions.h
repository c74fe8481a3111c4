// Reads from texture objects.

#pragma once

#include "driver_types.h"

#ifdef __CUDA__
// Each read can return its texel, or store it through a first argument.
#define CUPTR_TEXTURE_READ(name, ...)                                          \
  template <class T> __device__ T name(cudaTextureObject_t, __VA_ARGS__);      \
  template <class T>                                                           \
  __device__ void name(T *, cudaTextureObject_t, __VA_ARGS__);

CUPTR_TEXTURE_READ(tex1Dfetch, int)
CUPTR_TEXTURE_READ(tex1D, float)
CUPTR_TEXTURE_READ(tex2D, float, float)
CUPTR_TEXTURE_READ(tex3D, float, float, float)
CUPTR_TEXTURE_READ(tex1DLod, float, float)
CUPTR_TEXTURE_READ(tex2DLod, float, float, float)
CUPTR_TEXTURE_READ(tex3DLod, float, float, float, float)
CUPTR_TEXTURE_READ(tex1DGrad, float, float, float)
CUPTR_TEXTURE_READ(tex2DGrad, float, float, float2, float2)
CUPTR_TEXTURE_READ(tex3DGrad, float, float, float, float4, float4)
CUPTR_TEXTURE_READ(tex1DLayered, float, int)
CUPTR_TEXTURE_READ(tex2DLayered, float, float, int)
CUPTR_TEXTURE_READ(tex2DLayeredLod, float, float, int, float)
CUPTR_TEXTURE_READ(tex2Dgather, float, float, int = 0)
CUPTR_TEXTURE_READ(texCubemap, float, float, float)
CUPTR_TEXTURE_READ(texCubemapLod, float, float, float, float)
CUPTR_TEXTURE_READ(texCubemapLayered, float, float, float, int)
#endif
