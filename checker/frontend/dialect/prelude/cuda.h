// What nvcc gives every CUDA source before its first line.
#pragma once
#pragma clang system_header

#ifdef __CUPTR_TOOLKIT
#include "toolkit.h"
#else
#include <cuda_runtime.h>
#endif
