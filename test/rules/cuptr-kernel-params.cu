// RUN: %verify %s
// RUN: %verify %s --cuda-path=none
#include <cuda.h>
#include <cuda_runtime.h>
#include <vector>

extern "C" __global__ void fill(float *data, size_t count, float value) { data[count - 1] = value; }
const void *const kernel = (const void *)fill;

void right_ok(float *data, size_t count, float value) {
  void *args[] = {&data, &count, &value, nullptr};
  cudaLaunchKernel(kernel, 1, 1, args);
}
void tooFew_bad(float *data, size_t count) {
  void *args[] = {&data, &count};
  cudaLaunchKernel(kernel, 1, 1, args); // expect: kernel-params parameter 3 ('value') of kernel 'fill' is missing
}
void tooFewInVector_bad(float *data, size_t count) {
  std::vector<void *> args;
  args.push_back(&data);
  args.push_back(&count);
  cudaLaunchKernel(kernel, 1, 1, args.data()); // expect: kernel-params is missing
}
void narrow_bad(float *data, int count, float value) {
  void *args[] = {&data, &count, &value};
  cudaLaunchKernel(kernel, 1, 1, args); // expect: kernel-params 'int' (4 bytes), but the parameter is 'unsigned long' (8 bytes)
}
void doubleForFloat_bad(float *data, size_t count, double value) {
  void *args[] = {&data, &count, &value};
  cudaLaunchKernel(kernel, 1, 1, args); // expect: kernel-params 'double'
}
void swapped_bad(float *data, float value) {
  size_t count = 8;
  void *args[] = {&count, &data, &value};
  cudaLaunchKernel(kernel, 1, 1, args); // expect: kernel-params the number 8
}
void indirection_bad(size_t count, float value) {
  float *data;
  cudaMalloc(&data, 64);
  void *args[] = {data, &count, &value};
  cudaLaunchKernel(kernel, 1, 1, args); // expect: kernel-params the pointer itself
}
void lifetime_bad(float *data, size_t count) {
  void *args[3] = {&data, &count};
  {
    float value = 1;
    args[2] = &value;
  }
  cudaLaunchKernel(kernel, 1, 1, args); // expect: kernel-params lifetime has ended
}
void byName_bad(CUmodule module) {
  CUfunction function;
  cuModuleGetFunction(&function, module, "fill");
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr); // expect: kernel-params no argument array
}
void fromPtx_bad(CUdeviceptr data) {
  CUmodule module;
  CUfunction function;
  cuModuleLoadData(&module, ".visible .entry clear(.param .u64 p, .param .u32 n) { ret; }");
  cuModuleGetFunction(&function, module, "clear");
  void *args[] = {&data};
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, args, nullptr); // expect: kernel-params parameter 2 ('n')
}
void shortBuffer_bad(CUmodule module) {
  CUfunction function;
  cuModuleGetFunction(&function, module, "fill");
  char buffer[32];
  size_t size = 16;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, buffer, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra); // expect: kernel-params hold 16 bytes
}
void unknownKernel_unknown(CUfunction function, int count) {
  void *args[] = {&count};
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, args, nullptr);
}
__global__ void fillSlowly(float *data, size_t count, float value) { data[0] = value; }
void variants_bad(bool fast, float *data, int count, float value) {
  void *args[] = {&data, &count, &value};
  cudaLaunchKernel(fast ? kernel : (const void *)fillSlowly, 1, 1, args); // expect: kernel-params parameter 2
}
