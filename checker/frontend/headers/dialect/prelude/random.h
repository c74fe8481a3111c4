// cuRAND's device functions, with their large tables.
#pragma once
#pragma clang system_header

#if __has_include(<curand_kernel.h>)
#include <curand_kernel.h>
#endif
