// PyTorch's tensors, streams and guards.
#pragma once
#pragma clang system_header

#if __has_include(<ATen/ATen.h>)
#include <ATen/ATen.h>
#ifdef __CUDACC__
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#endif
#endif
