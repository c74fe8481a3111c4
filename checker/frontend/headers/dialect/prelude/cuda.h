// What nvcc gives every CUDA source before its first line.
#pragma once
#pragma clang system_header

#ifdef __CUPTR_TOOLKIT
// Clang brings in cuda.h and nvcc does not, so -DN must not reach its parameters.
#pragma push_macro("N")
#undef N
#include "toolkit.h"
#pragma pop_macro("N")
#else
#include <cuda_runtime.h>
#endif

// Takes the place of `__shared__` for a variable that has a constructor.
#define __cuptr_sh static __attribute__((device, annotate("cuptr.shared")))

// Clang settles a builtin's side when it is first named, and would get it wrong
// in cuptr's device pass.
typedef decltype(__syncthreads()) __cuptr_barrier_result;
