// nvcc has read these already, so including them does nothing.
#include <crt/sm_70_rt.h>
#include <crt/sm_80_rt.h>
#include <sm_20_atomic_functions.h>
#include <sm_20_intrinsics.h>
#include <sm_30_intrinsics.h>
#include <sm_32_atomic_functions.h>
#include <sm_32_intrinsics.h>
#include <sm_35_atomic_functions.h>
#include <sm_35_intrinsics.h>
#include <sm_60_atomic_functions.h>
#include <sm_61_intrinsics.h>
__global__ void dot(int *p) { atomicAdd(p, __dp4a(p[1], p[2], 0)); }
