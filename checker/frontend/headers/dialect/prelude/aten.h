// PyTorch's tensors, streams and guards.
#pragma once
#pragma clang system_header

#if __has_include(<ATen/ATen.h>)
#include <ATen/ATen.h>
#if defined(__CUDACC__) && __has_include(<c10/cuda/CUDAGuard.h>)
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#endif
#endif
