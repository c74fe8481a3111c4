// The 16-bit floating-point types.
#pragma once
#pragma clang system_header

#if __has_include(<cuda_bf16.h>)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif
