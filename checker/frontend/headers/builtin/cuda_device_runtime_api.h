// What a <<<...>>> launch needs, from the host and from the device.

#pragma once

#include "cuda_runtime_api.h"

#ifdef __CUDA__
extern "C" {
// Clang calls one or the other, by the toolkit version that it detects.
CUPTR_BOTH cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0,
                                         cudaStream_t = 0);
CUPTR_BOTH unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                                void * = 0);

__device__ void *cudaGetParameterBuffer(size_t, size_t);
__device__ cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned,
                                        cudaStream_t);

__device__ cudaGraphExec_t cudaGetCurrentGraphExec();
__device__ void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
__device__ void cudaGridDependencySynchronize();
__device__ void cudaTriggerProgrammaticLaunchCompletion();
}

#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)
#define cudaStreamGraphTailLaunch ((cudaStream_t)(1ULL << 56))
#define cudaStreamGraphFireAndForget ((cudaStream_t)(2ULL << 56))
#endif
