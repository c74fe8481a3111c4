// Runtime functions that CUDA 12 and 13 removed or changed, and older programs
// call.

#ifndef CUPTR_REMOVED_H
#define CUPTR_REMOVED_H

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSetLimit(enum cudaLimit, size_t);
cudaError_t cudaThreadGetLimit(size_t *, enum cudaLimit);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *);

struct cudaLaunchParams {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  cudaStream_t stream;
};
cudaError_t cudaLaunchCooperativeKernelMultiDevice(struct cudaLaunchParams *,
                                                   unsigned,
                                                   unsigned CUPTR_DEFAULT(0));

struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
};
struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};
cudaError_t cudaGetTextureReference(const struct textureReference **,
                                    const void *);
cudaError_t cudaBindTexture(size_t *, const struct textureReference *,
                            const void *, const struct cudaChannelFormatDesc *,
                            size_t CUPTR_DEFAULT(~0U));
cudaError_t cudaBindTexture2D(size_t *, const struct textureReference *,
                              const void *,
                              const struct cudaChannelFormatDesc *, size_t,
                              size_t, size_t);
cudaError_t cudaBindTextureToArray(const struct textureReference *,
                                   cudaArray_const_t,
                                   const struct cudaChannelFormatDesc *);
cudaError_t cudaUnbindTexture(const struct textureReference *);

#ifdef __cplusplus
}

extern "C++" {
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0);
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *,
                                     const cudaGraphNode_t *, size_t);
cudaError_t cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t,
                             const cudaGraphNode_t *, size_t,
                             cudaGraphNodeParams *nodeParams);
cudaError_t cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *, cudaGraphNode_t *,
                              size_t *);
}
#endif

#endif
