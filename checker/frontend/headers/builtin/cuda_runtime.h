// The runtime API with its C++ overloads and, in a CUDA source, all that nvcc
// declares before the first line.
//
// A function that has a model needs no body here.

// Programs test this guard to learn which API is in use.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "host_defines.h"

// Device overloads must be declared before the standard library's own.
#ifdef __CUDA__
#include "math_functions.h"
#endif

#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

#include "../dialect/removed/references.h"

#ifdef __CUDA__
#include "cuda_device_runtime_api.h"
#include "device_atomic_functions.h"
#include "device_functions.h"
#include "device_launch_parameters.h"
#include "surface_indirect_functions.h"
#include "texture_indirect_functions.h"
#endif

#ifdef __cplusplus
extern "C++" {
// The toolkit includes this, and programs have come to rely on it.
#include <utility>

// Typed allocations

template <class T> CUPTR_BOTH cudaError_t cudaMalloc(T **, size_t);
template <class T>
cudaError_t cudaMallocManaged(T **, size_t, unsigned = cudaMemAttachGlobal);
template <class T> cudaError_t cudaMallocPitch(T **, size_t *, size_t, size_t);
template <class T> cudaError_t cudaMallocAsync(T **, size_t, cudaStream_t);
template <class T>
cudaError_t cudaMallocAsync(T **, size_t, cudaMemPool_t, cudaStream_t);
template <class T>
cudaError_t cudaMallocFromPoolAsync(T **, size_t, cudaMemPool_t, cudaStream_t);
template <class T> cudaError_t cudaMallocHost(T **, size_t, unsigned = 0);
template <class T> cudaError_t cudaHostAlloc(T **, size_t, unsigned);
template <class T> cudaError_t cudaHostGetDevicePointer(T **, void *, unsigned);
template <class T>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, T *, size_t = 0,
                                     unsigned = cudaMemAttachSingle);

// Symbols by reference

template <class T> cudaError_t cudaGetSymbolAddress(void **, const T &);
template <class T> cudaError_t cudaGetSymbolSize(size_t *, const T &);
template <class T>
cudaError_t cudaMemcpyToSymbol(const T &, const void *, size_t, size_t = 0,
                               cudaMemcpyKind = cudaMemcpyHostToDevice);
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &, const void *, size_t, size_t = 0,
                                    cudaMemcpyKind = cudaMemcpyHostToDevice,
                                    cudaStream_t = 0);
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *, const T &, size_t, size_t = 0,
                                 cudaMemcpyKind = cudaMemcpyDeviceToHost);
template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void *, const T &, size_t, size_t = 0,
                                      cudaMemcpyKind = cudaMemcpyDeviceToHost,
                                      cudaStream_t = 0);
template <class T>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *, cudaGraph_t,
                                           const cudaGraphNode_t *, size_t,
                                           const T &, const void *, size_t,
                                           size_t, cudaMemcpyKind);
template <class T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *, cudaGraph_t,
                                             const cudaGraphNode_t *, size_t,
                                             void *, const T &, size_t, size_t,
                                             cudaMemcpyKind);
template <class T>
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t, const T &,
                                                 const void *, size_t, size_t,
                                                 cudaMemcpyKind);
template <class T>
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t, void *,
                                                   const T &, size_t, size_t,
                                                   cudaMemcpyKind);
template <class T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t,
                                                     cudaGraphNode_t, const T &,
                                                     const void *, size_t,
                                                     size_t, cudaMemcpyKind);
template <class T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t,
                                                       cudaGraphNode_t, void *,
                                                       const T &, size_t,
                                                       size_t, cudaMemcpyKind);

// Kernels without a cast

template <class T>
cudaError_t cudaLaunchKernel(T *, dim3, dim3, void **, size_t = 0,
                             cudaStream_t = 0);
template <class T>
cudaError_t cudaLaunchCooperativeKernel(T *, dim3, dim3, void **, size_t = 0,
                                        cudaStream_t = 0);
#if __cplusplus >= 201103L
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *,
                               void (*)(Parameters...), Arguments &&...);
template <class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *, cudaKernel_t,
                               Arguments &&...);
#endif
template <class T> cudaError_t cudaGetKernel(cudaKernel_t *, T *);
template <class T> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *, T *);
template <class T> cudaError_t cudaFuncGetName(const char **, T *);
template <class T>
cudaError_t cudaFuncSetAttribute(T *, cudaFuncAttribute, int);
template <class T> cudaError_t cudaFuncSetCacheConfig(T *, cudaFuncCache);
template <class T>
cudaError_t cudaFuncSetSharedMemConfig(T *, cudaSharedMemConfig);
template <class T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *, T *, int, int);
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, T, int,
                                                          size_t);
template <class T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *, T,
                                                                   int, size_t,
                                                                   unsigned);
template <class T>
cudaError_t cudaOccupancyMaxActiveClusters(int *, T *,
                                           const cudaLaunchConfig_t *);
template <class T>
cudaError_t cudaOccupancyMaxPotentialClusterSize(int *, T *,
                                                 const cudaLaunchConfig_t *);
template <class T>
CUPTR_BOTH cudaError_t cudaOccupancyMaxPotentialBlockSize(int *, int *, T,
                                                          size_t = 0, int = 0);
template <class T>
CUPTR_BOTH cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(
    int *, int *, T, size_t = 0, int = 0, unsigned = 0);
template <class Sizer, class T>
CUPTR_BOTH cudaError_t
cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *, int *, T, Sizer, int = 0);

// Other overloads

template <class T> cudaChannelFormatDesc cudaCreateChannelDesc();
cudaChannelFormatDesc cudaCreateChannelDescHalf();
cudaChannelFormatDesc cudaCreateChannelDescHalf2();
cudaChannelFormatDesc cudaCreateChannelDescHalf4();
cudaError_t cudaEventCreate(cudaEvent_t *, unsigned);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
                                 cudaGraphNode_t *, char *, size_t);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t, cudaGraph_t, cudaGraphNode_t *,
                                cudaGraphExecUpdateResult *);
template <class T>
cudaError_t cudaUserObjectCreate(cudaUserObject_t *, T *, unsigned, unsigned);
}
#endif

#endif
