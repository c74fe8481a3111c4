// The runtime's functions that CUDA 12 and 13 removed or changed.
#pragma once

// The built-in declarations follow CUDA 13.
#ifdef __CUPTR_TOOLKIT
#define __CUPTR_RELEASE __CUPTR_TOOLKIT
#else
#define __CUPTR_RELEASE 13000
#endif

#ifdef __cplusplus
#define __CUPTR_DEFAULT(__value) = __value
extern "C" {
#else
#define __CUPTR_DEFAULT(__value)
#endif

#if __CUPTR_RELEASE >= 12000
struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  enum cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization;
};
struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

cudaError_t cudaBindTexture(size_t *, const struct textureReference *,
                            const void *, const struct cudaChannelFormatDesc *,
                            size_t __CUPTR_DEFAULT(~0U));
cudaError_t cudaBindTexture2D(size_t *, const struct textureReference *,
                              const void *,
                              const struct cudaChannelFormatDesc *, size_t,
                              size_t, size_t);
cudaError_t cudaBindTextureToArray(const struct textureReference *,
                                   cudaArray_const_t,
                                   const struct cudaChannelFormatDesc *);
cudaError_t
cudaBindTextureToMipmappedArray(const struct textureReference *,
                                cudaMipmappedArray_const_t,
                                const struct cudaChannelFormatDesc *);
cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *,
                                   cudaArray_const_t,
                                   const struct cudaChannelFormatDesc *);
cudaError_t cudaUnbindTexture(const struct textureReference *);
cudaError_t cudaGetTextureAlignmentOffset(size_t *,
                                          const struct textureReference *);
cudaError_t cudaGetTextureReference(const struct textureReference **,
                                    const void *);
cudaError_t cudaGetSurfaceReference(const struct surfaceReference **,
                                    const void *);
#endif

#if __CUPTR_RELEASE >= 13000
cudaError_t cudaThreadExit(void);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadGetLimit(size_t *, enum cudaLimit);
cudaError_t cudaThreadSetLimit(enum cudaLimit, size_t);
cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *);
cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache);
cudaError_t cudaSetDoubleForDevice(double *);
cudaError_t cudaSetDoubleForHost(double *);
cudaError_t cudaStreamGetCaptureInfo_v2(
    cudaStream_t, enum cudaStreamCaptureStatus *,
    unsigned long long * __CUPTR_DEFAULT(0), cudaGraph_t * __CUPTR_DEFAULT(0),
    const cudaGraphNode_t ** __CUPTR_DEFAULT(0), size_t * __CUPTR_DEFAULT(0));

struct cudaLaunchParams {
  void *func;
  dim3 gridDim, blockDim;
  void **args;
  size_t sharedMem;
  cudaStream_t stream;
};
cudaError_t cudaLaunchCooperativeKernelMultiDevice(struct cudaLaunchParams *,
                                                   unsigned,
                                                   unsigned __CUPTR_DEFAULT(0));
#endif

#ifdef __cplusplus
}

#if __CUPTR_RELEASE >= 13000
// CUDA 13 changed these functions' parameters. The toolkit's header may itself
// be included from within `extern "C"`.
extern "C++" {
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0);
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *,
                                     const cudaGraphNode_t *, size_t);
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t, const cudaGraphNode_t *,
                                        const cudaGraphNode_t *, size_t);
cudaError_t cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *, cudaGraphNode_t *,
                              size_t *);
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t, cudaGraphNode_t *,
                                         size_t *);
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t, cudaGraphNode_t *,
                                           size_t *);
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t, cudaStreamCaptureStatus *,
                                     unsigned long long *, cudaGraph_t *,
                                     const cudaGraphNode_t **, size_t *);
cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t, cudaGraphNode_t *,
                                                size_t, unsigned = 0);
cudaError_t cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t,
                             const cudaGraphNode_t *, size_t,
                             cudaGraphNodeParams *nodeParams);
}
#endif
#endif

#undef __CUPTR_DEFAULT
