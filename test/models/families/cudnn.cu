// cuDNN: tensors on the device, and scalars on the host.
// REQUIRES: cudnn
// RUN: %verify %s
#include <cstdlib>
#include <cudnn.h>

static float *host() { return (float *)malloc(4096); }
static float *device() {
  float *block;
  cudaMalloc(&block, 4096);
  return block;
}

void convolve(cudnnHandle_t dnn, cudnnTensorDescriptor_t t, cudnnFilterDescriptor_t f, cudnnConvolutionDescriptor_t c,
              cudnnConvolutionFwdAlgo_t algo, float *d) {
  const float one = 1;
  cudnnConvolutionForward(dnn, &one, t, d, f, d, c, algo, host(), 0, &one, t, d);
  cudnnConvolutionForward(dnn, &one, t, d, f, d, c, algo, host(), 64, &one, t, d);  // expect: host-pointer-to-kernel
  cudnnConvolutionForward(dnn, &one, t, d, f, host(), c, algo, d, 64, &one, t, d);  // expect: host-pointer-to-kernel
  cudnnConvolutionForward(dnn, device(), t, d, f, d, c, algo, d, 64, &one, t, d);   // expect: device-pointer-on-host
  cudnnSetTensor(dnn, t, d, device());                                              // expect: device-pointer-on-host
}

void dropout(cudnnHandle_t dnn, cudnnTensorDescriptor_t t, float *d) {
  cudnnDropoutDescriptor_t desc;
  float *states = device();
  cudnnCreateDropoutDescriptor(&desc);
  cudnnSetDropoutDescriptor(desc, dnn, 0.5f, states, 4096, 1);
  cudnnDropoutForward(dnn, desc, t, d, t, d, d, 64);
  cudaFree(states);
  cudnnDropoutForward(dnn, desc, t, d, t, d, d, 64); // expect: use-after-free
}
