// The part of the C and C++ libraries that device code may call.

#pragma once

#include "host_defines.h"

#ifdef __CUDA__
// This must come before any of the standard library.
#include <__clang_cuda_math_forward_declares.h>

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t) __attribute__((nothrow, malloc));
__device__ void free(void *) __attribute__((nothrow));
__device__ void __assert_fail(const char *, const char *, unsigned,
                              const char *) __attribute__((noreturn));
}

namespace std {
// Again, to take in the device overloads.
using ::free;
using ::malloc;
} // namespace std

// Clang's wrapper for this header adds the device's new and delete.
#include <new>
#endif
