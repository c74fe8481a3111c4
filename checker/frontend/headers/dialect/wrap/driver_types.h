// Restores the fields that CUDA 13 took out of cudaDeviceProp.
#pragma once

#if __CUPTR_TOOLKIT >= 13000
// A macro is the one way to reach into the toolkit's own struct.
#define totalGlobalMem                                                         \
  totalGlobalMem;                                                              \
  int clockRate, computeMode, cooperativeMultiDeviceLaunch, deviceOverlap,     \
      kernelExecTimeoutEnabled, maxTexture1DLinear, memoryClockRate,           \
      singleToDoublePrecisionPerfRatio
#endif
#include_next <driver_types.h>
#undef totalGlobalMem
