// Texture and surface references, which CUDA 12 removed.

#pragma once

#include "cuptr_removed.h"

#ifdef __cplusplus
extern "C++" {
// The attributes let both sides name a variable of these types.
#ifdef __CUDA__
#define CUPTR_TEXTURE_TYPE __attribute__((device_builtin_texture_type))
#define CUPTR_SURFACE_TYPE __attribute__((device_builtin_surface_type))
#else
#define CUPTR_TEXTURE_TYPE
#define CUPTR_SURFACE_TYPE
#endif

template <class T, int Shape = cudaTextureType1D,
          cudaTextureReadMode Mode = cudaReadModeElementType>
struct CUPTR_TEXTURE_TYPE texture : textureReference {};
template <class T, int Shape = cudaSurfaceType1D>
struct CUPTR_SURFACE_TYPE surface : surfaceReference {};

cudaError_t cudaBindTexture(size_t *, const textureReference &, const void *,
                            size_t = ~0U);
cudaError_t cudaBindTexture(size_t *, const textureReference &, const void *,
                            const cudaChannelFormatDesc &, size_t = ~0U);
cudaError_t cudaBindTexture2D(size_t *, const textureReference &, const void *,
                              size_t, size_t, size_t);
cudaError_t cudaBindTexture2D(size_t *, const textureReference &, const void *,
                              const cudaChannelFormatDesc &, size_t, size_t,
                              size_t);
cudaError_t
cudaBindTextureToArray(const textureReference &, cudaArray_const_t,
                       const cudaChannelFormatDesc & = cudaChannelFormatDesc());
cudaError_t
cudaBindSurfaceToArray(const surfaceReference &, cudaArray_const_t,
                       const cudaChannelFormatDesc & = cudaChannelFormatDesc());
cudaError_t cudaUnbindTexture(const textureReference &);

#ifdef __CUDA__
// A normalised read turns each channel into a float.
template <class T, cudaTextureReadMode> struct cuptr_texel {
  typedef T type;
};
template <class T> struct cuptr_texel<T, cudaReadModeNormalizedFloat> {
  typedef float type;
};
#define CUPTR_NORMALIZED(stem, channels)                                       \
  template <>                                                                  \
  struct cuptr_texel<stem##channels, cudaReadModeNormalizedFloat> {            \
    typedef float##channels type;                                              \
  };
#define CUPTR_NORMALIZED_FAMILY(stem, T)                                       \
  CUPTR_NORMALIZED(stem, 2) CUPTR_NORMALIZED(stem, 4)
CUPTR_VECTOR_FAMILIES(CUPTR_NORMALIZED_FAMILY)

#define CUPTR_REFERENCE_READ(name, ...)                                        \
  template <class T, int Shape, cudaTextureReadMode Mode>                      \
  __device__ typename cuptr_texel<T, Mode>::type name(                         \
      const texture<T, Shape, Mode> &, __VA_ARGS__)
CUPTR_REFERENCE_READ(tex1Dfetch, int);
CUPTR_REFERENCE_READ(tex1D, float);
CUPTR_REFERENCE_READ(tex2D, float, float);
CUPTR_REFERENCE_READ(tex3D, float, float, float);
CUPTR_REFERENCE_READ(tex1DLayered, float, int);
CUPTR_REFERENCE_READ(tex2DLayered, float, float, int);
CUPTR_REFERENCE_READ(texCubemap, float, float, float);

template <class T>
__device__ void surf2Dread(T *, const surfaceReference &, int, int, int = 0);
template <class T>
__device__ void surf2Dwrite(T, const surfaceReference &, int, int, int = 0);
template <class T>
__device__ void surf3Dread(T *, const surfaceReference &, int, int, int,
                           int = 0);
template <class T>
__device__ void surf3Dwrite(T, const surfaceReference &, int, int, int,
                            int = 0);
#endif
}
#endif
