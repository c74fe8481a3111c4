// Restores the parameters that the driver API's functions once had.
#pragma once

#include_next <cuda.h>

#if defined(__cplusplus) && __CUPTR_TOOLKIT >= 13000
extern "C++" {
CUresult cuCtxCreate(CUcontext *, unsigned, CUdevice);
CUresult cuMemPrefetchAsync(CUdeviceptr, size_t, CUdevice, CUstream);
CUresult cuMemAdvise(CUdeviceptr, size_t, CUmem_advise, CUdevice);
}
#endif
