// APIs that the toolkit has removed are read, with the toolkit and without.
//
// RUN: %cuptr check --strict %s
// RUN: %cuptr check --strict --cuda-path=none %s

#include <cuda.h>

texture<float, 2> Image;
texture<uchar4, 1, cudaReadModeNormalizedFloat> Colours;
surface<void, 2> Output;

__global__ void sample(float *Out) {
  float4 Colour = tex1Dfetch(Colours, threadIdx.x);
  *Out = tex2D(Image, 0.5F, 0.5F) + Colour.w;
  surf2Dwrite(*Out, Output, 0, 0);
}

int run(float *Device, cudaArray *Array) {
  Image.filterMode = cudaFilterModeLinear;
  cudaBindTextureToArray(Image, Array);
  cudaBindTexture(0, Colours, Device, 64);
  cudaMemPrefetchAsync(Device, 64, 0);
  sample<<<1, 1>>>(Device);
  cudaThreadSynchronize();
  cudaUnbindTexture(Image);

  CUcontext Context;
  cuCtxCreate(&Context, 0, 0);
  cudaDeviceProp Properties;
  cudaGetDeviceProperties(&Properties, 0);
  return Properties.clockRate + Properties.deviceOverlap;
}
