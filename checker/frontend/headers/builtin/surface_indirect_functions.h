// Reads from and writes to surface objects.

#pragma once

#include "driver_types.h"

#ifdef __CUDA__
#define CUPTR_SURFACE(shape, ...)                                              \
  template <class T>                                                           \
  __device__ T shape##read(cudaSurfaceObject_t, __VA_ARGS__,                   \
                           cudaSurfaceBoundaryMode = cudaBoundaryModeTrap);    \
  template <class T>                                                           \
  __device__ void shape##read(T *, cudaSurfaceObject_t, __VA_ARGS__,           \
                              cudaSurfaceBoundaryMode = cudaBoundaryModeTrap); \
  template <class T>                                                           \
  __device__ void shape##write(T, cudaSurfaceObject_t, __VA_ARGS__,            \
                               cudaSurfaceBoundaryMode =                       \
                                   cudaBoundaryModeTrap);

CUPTR_SURFACE(surf1D, int)
CUPTR_SURFACE(surf2D, int, int)
CUPTR_SURFACE(surf3D, int, int, int)
CUPTR_SURFACE(surf1DLayered, int, int)
CUPTR_SURFACE(surf2DLayered, int, int, int)
CUPTR_SURFACE(surfCubemap, int, int, int)
CUPTR_SURFACE(surfCubemapLayered, int, int, int)
#endif
