// All of CUB.
#pragma once
#pragma clang system_header

#if __has_include(<cub/cub.cuh>)
#include <cub/cub.cuh>
#endif
