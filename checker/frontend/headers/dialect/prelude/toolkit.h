// Clang's view of the toolkit, brought closer to nvcc's.
#pragma once
#pragma clang system_header

// Clang's built-in variables are proxies that cannot be copied or redeclared.
#define threadIdx __clang_threadIdx
#define blockIdx __clang_blockIdx
#define blockDim __clang_blockDim
#define gridDim __clang_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim

// Clang would read this part of cuRAND with the proxies' types.
#define CURAND_MTGP32_KERNEL_H
#include <__clang_cuda_runtime_wrapper.h>
#undef CURAND_MTGP32_KERNEL_H

// nvcc has read these headers by now. Clang has only their definitions, which a
// project's own `#include` would repeat.
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_20_INTRINSICS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_35_ATOMIC_FUNCTIONS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_61_INTRINSICS_H__
#define __SM_70_RT_H__
#define __SM_80_RT_H__
#define __SM_90_RT_H__
#define __SM_100_RT_H__

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;

#undef __CUDACC__
#define __CUDACC__ 1

// Clang ignores the attribute outside HIP.
#undef __managed__
#define __managed__ __attribute__((device, annotate("cuptr.managed")))

#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>
#include <type_traits>
#include <utility>

// As templates, these yield to any `min` and `max` of the project's own.
template <class _A, class _B>
using __cuptr_common_number =
    typename std::enable_if<!std::is_class<_A>::value &&
                                !std::is_class<_B>::value,
                            decltype(_A() * _B())>::type;
template <class _A, class _B>
__host__ __cuptr_common_number<_A, _B> min(_A, _B);
template <class _A, class _B>
__host__ __cuptr_common_number<_A, _B> max(_A, _B);

// Clang has these for the device alone.
__host__ unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
__host__ long long llmin(long long, long long), llmax(long long, long long);
__host__ unsigned long long ullmin(unsigned long long, unsigned long long),
    ullmax(unsigned long long, unsigned long long);

#include "intrinsics.h"
