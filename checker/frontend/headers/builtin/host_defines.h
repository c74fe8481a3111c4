// CUDA's qualifiers, which mean nothing outside CUDA sources.

#pragma once

#ifdef __CUDA__
#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
// Clang drops its own `managed` attribute in CUDA mode.
#define __managed__ __attribute__((device, annotate("cuptr.managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
// Portable code often defines these away before it includes anything.
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __global__
#define __global__
#endif
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

// These change nothing about pointers.
#define __grid_constant__
#define __cluster_dims__(...)
#define __maxnreg__(count)
#define __inline_hint__
#define __device_builtin__
#define __cudart_builtin__

#define CUPTR_BOTH __host__ __device__
