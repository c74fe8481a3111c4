// The prelude for stock clang-tidy and clangd. They cannot hide nvcc's macros
// from the toolkit as cuptr does, so its libraries choose their compiler first.
#pragma once
#pragma clang system_header

#include "cuda.h"

#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif
#if __has_include(<cooperative_groups/details/info.h>)
#include <cooperative_groups/details/info.h>
#endif

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
