// Texture and surface references, which CUDA 12 removed. Follows functions.h.
#pragma once

#if defined(__cplusplus) && __CUPTR_RELEASE >= 12000
#ifdef __CUDA__
#define __CUPTR_BUILTIN(__kind) __attribute__((device_builtin_##__kind##_type))
#else
#define __CUPTR_BUILTIN(__kind)
#endif

extern "C++" {
template <class _T, int = cudaTextureType1D,
          cudaTextureReadMode = cudaReadModeElementType>
struct __CUPTR_BUILTIN(texture) texture : textureReference {
  texture() = default;
  texture(int, cudaTextureFilterMode = cudaFilterModePoint,
          cudaTextureAddressMode = cudaAddressModeClamp,
          cudaChannelFormatDesc = cudaChannelFormatDesc());
};
template <class _T, int = 1>
struct __CUPTR_BUILTIN(surface) surface : surfaceReference {};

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
cudaError_t cudaBindTextureToMipmappedArray(
    const textureReference &, cudaMipmappedArray_const_t,
    const cudaChannelFormatDesc & = cudaChannelFormatDesc());
cudaError_t
cudaBindSurfaceToArray(const surfaceReference &, cudaArray_const_t,
                       const cudaChannelFormatDesc & = cudaChannelFormatDesc());
cudaError_t cudaUnbindTexture(const textureReference &);
cudaError_t cudaGetTextureAlignmentOffset(size_t *, const textureReference &);

#ifdef __CUDA__
// A normalised read yields as many floats as the texel has channels.
template <class _T>
__device__ auto __cuptr_floats(_T *__t, char) -> decltype(__t->w, float4());
template <class _T>
__device__ auto __cuptr_floats(_T *__t, int) -> decltype(__t->y, float2());
__device__ float __cuptr_floats(...);
template <class _T, cudaTextureReadMode> struct __cuptr_texel {
  typedef _T __type;
};
template <class _T> struct __cuptr_texel<_T, cudaReadModeNormalizedFloat> {
  typedef decltype(__cuptr_floats((_T *)0, '\0')) __type;
};

#define __CUPTR_FETCH(__name, ...)                                             \
  template <class _T, int _Dim, cudaTextureReadMode _Mode>                     \
  __device__ typename __cuptr_texel<_T, _Mode>::__type __name(                 \
      const texture<_T, _Dim, _Mode> &, __VA_ARGS__)
__CUPTR_FETCH(tex1Dfetch, int);
__CUPTR_FETCH(tex1D, float);
__CUPTR_FETCH(tex2D, float, float);
__CUPTR_FETCH(tex3D, float, float, float);
__CUPTR_FETCH(tex1DLayered, float, int);
__CUPTR_FETCH(tex2DLayered, float, float, int);
__CUPTR_FETCH(texCubemap, float, float, float);
__CUPTR_FETCH(texCubemapLayered, float, float, float, int);
__CUPTR_FETCH(tex1DLod, float, float);
__CUPTR_FETCH(tex2DLod, float, float, float);
__CUPTR_FETCH(tex3DLod, float, float, float, float);
#undef __CUPTR_FETCH

#define __CUPTR_SURFACE(__name, ...)                                           \
  template <class _T>                                                          \
  __device__ void __name##read(_T *, const surfaceReference &, __VA_ARGS__,    \
                               int = 0);                                       \
  template <class _T>                                                          \
  __device__ _T __name##read(const surfaceReference &, __VA_ARGS__, int = 0);  \
  template <class _T>                                                          \
  __device__ void __name##write(_T, const surfaceReference &, __VA_ARGS__,     \
                                int = 0)
__CUPTR_SURFACE(surf1D, int);
__CUPTR_SURFACE(surf2D, int, int);
__CUPTR_SURFACE(surf3D, int, int, int);
__CUPTR_SURFACE(surf1DLayered, int, int);
__CUPTR_SURFACE(surf2DLayered, int, int, int);
#undef __CUPTR_SURFACE
#endif
}
#undef __CUPTR_BUILTIN
#endif
