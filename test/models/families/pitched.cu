// Copies and fills in two and three dimensions, and the alignment that the API demands.
// RUN: %verify %s
#include <cuda.h>
#include <cuda_runtime.h>

static char *allocate(size_t bytes) {
  char *block;
  cudaMalloc(&block, bytes);
  return block;
}

void empty(char *device) {
  cudaMemset2D(nullptr, 16, 0, 0, 8);
  cudaMemset2D(nullptr, 16, 0, 16, 0);
  cudaMemcpy2D(nullptr, 16, device, 16, 16, 0, cudaMemcpyDeviceToDevice);
  cuMemsetD2D32(0, 16, 0, 0, 8);
  cudaMemset3D(make_cudaPitchedPtr(nullptr, 16, 16, 4), 0, make_cudaExtent(16, 4, 0));
  cudaMemset2D(nullptr, 16, 0, 16, 8); // expect: unallocated-pointer
}

void padding() {
  char *padded;
  size_t pitch;
  cudaMallocPitch(&padded, &pitch, 100, 64);
  const cudaMemcpyKind kind = cudaMemcpyDeviceToDevice;
  cudaMemcpy2D(allocate(6400), 100, padded, pitch, 100, 64, kind);
  cudaMemcpy2D(allocate(pitch * 64), pitch, padded, pitch, 100, 64, kind);
  cudaMemcpy2D(allocate(6400), pitch, padded, pitch, 100, 64, kind); // expect: copy-overflow
  cudaMemcpy2D(allocate(6400), 25, padded, pitch, 100, 64, kind);    // expect: copy-overflow pitch
  cudaMemset2D(allocate(6400), 25, 0, 100, 1);
}

void noPadding() {
  char *rows;
  size_t pitch;
  cudaMallocPitch(&rows, &pitch, 512, 64);
  cudaMemset2D(allocate(512 * 64), pitch, 0, 512, 64);
}

static cudaMemcpy3DParms volume(char *to, char *from, size_t depth) {
  cudaMemcpy3DParms copy = {};
  copy.dstPtr = make_cudaPitchedPtr(to, 16, 16, 4);
  copy.srcPtr = make_cudaPitchedPtr(from, 16, 16, 4);
  copy.extent = make_cudaExtent(16, 4, depth);
  copy.kind = cudaMemcpyDeviceToDevice;
  return copy;
}

void volumes(char *device) {
  const cudaMemcpy3DParms fits = volume(allocate(128), device, 2), deep = volume(allocate(128), device, 3);
  cudaMemcpy3D(&fits);
  cudaMemcpy3D(&deep); // expect: copy-overflow
}

void tags() {
  char host[64] = {}, stale[64];
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = host;
  copy.srcDevice = (CUdeviceptr)stale;
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstDevice = (CUdeviceptr)allocate(64);
  copy.srcPitch = copy.dstPitch = copy.WidthInBytes = 16;
  copy.Height = 4;
  cuMemcpy2D(&copy);
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  cuMemcpy2D(&copy); // expect: memcpy-direction
}

__global__ void touch(char *bytes) { *bytes = 1; }

void graphNodes(cudaGraphNode_t node) {
  char host[4], *argument = host;
  void *arguments[] = {&argument};
  cudaGraphNodeParams params = {cudaGraphNodeTypeKernel};
  params.kernel.func = (void *)touch;
  params.kernel.gridDim = params.kernel.blockDim = dim3(1);
  params.kernel.kernelParams = arguments;
  cudaGraphNodeSetParams(node, &params); // expect: host-pointer-to-kernel
}

static cudaResourceDesc image(char *pixels, size_t pitch) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D.devPtr = pixels;
  resource.res.pitch2D.pitchInBytes = pitch;
  return resource;
}

void alignment(cudaTextureObject_t *texture, cudaTextureDesc *sampling) {
  cuMemsetD32((CUdeviceptr)allocate(128) + 52, 0, 4);
  cuMemsetD32((CUdeviceptr)allocate(128) + 54, 0, 4); // expect: misaligned-cast 'cuMemsetD32'
  const cudaResourceDesc good = image(allocate(4096) + 512, 224), dense = image(allocate(4096), 200),
                         shifted = image(allocate(4096) + 32, 224);
  cudaCreateTextureObject(texture, &good, sampling, nullptr);
  cudaCreateTextureObject(texture, &dense, sampling, nullptr);   // expect: misaligned-cast
  cudaCreateTextureObject(texture, &shifted, sampling, nullptr); // expect: misaligned-cast
}
