// What a reset, or the end of a context or module, takes with it.
// RUN: %verify %s
#include <cstdlib>
#include <cuda.h>
#include <cuda_runtime.h>

__global__ void touch(int *values) { *values = 1; }
void selectAnother();

static int *onDevice(int device) {
  cudaSetDevice(device);
  int *values;
  cudaMalloc(&values, 64);
  return values;
}

void sameDeviceAgain(int device) {
  int *values = onDevice(device);
  cudaSetDevice(device + 1);
  cudaSetDevice(device);
  cudaDeviceReset();
  cudaMemset(values, 0, 64); // expect: use-after-free
}

void otherDevice(int one, int other) {
  int *first = onDevice(0), *second = onDevice(1), *third = onDevice(one);
  cudaSetDevice(1);
  cudaDeviceReset();
  cudaMemset(first, 0, 64);
  cudaMemset(second, 0, 64); // expect: use-after-free
  cudaSetDevice(other);
  cudaDeviceReset();
  cudaMemset(third, 0, 64);
}

void everyDevice() {
  int *values[4];
  for (int device = 0; device < 4; ++device)
    values[device] = onDevice(device);
  for (int device = 0; device < 4; ++device) {
    cudaSetDevice(device);
    cudaFree(values[device]);
    cudaDeviceReset();
  }
}

int main() {
  int *values;
  cudaMalloc(&values, 64);
  cudaSetDevice(0);
  cudaDeviceReset();
  cudaFree(values); // expect: use-after-free
}

void restoredDevice() {
  int *values, device;
  cudaMalloc(&values, 64);
  cudaGetDevice(&device);
  cudaSetDevice(3);
  cudaSetDevice(device);
  cudaDeviceReset();
  cudaFree(values); // expect: use-after-free
}

void unseenSelection() {
  int *values = onDevice(0);
  selectAnother();
  cudaDeviceReset();
  cudaMemset(values, 0, 64);
}

void poolOutlivesReset() {
  int *values;
  cudaMallocAsync(&values, 64, 0);
  cudaDeviceReset();
  cudaMemset(values, 0, 64);
}

void registration() {
  int *lost = (int *)malloc(4096), *renewed = (int *)malloc(4096);
  cudaHostRegister(lost, 4096, 0);
  cudaHostRegister(renewed, 4096, 0);
  cudaDeviceReset();
  cudaHostRegister(renewed, 4096, 0);
  touch<<<1, 1>>>(renewed);
  touch<<<1, 1>>>(lost); // expect: host-pointer-to-kernel
}

void registrationOfOtherDevice() {
  int *values = (int *)malloc(4096);
  cudaSetDevice(0);
  cudaHostRegister(values, 4096, cudaHostRegisterPortable);
  cudaSetDevice(1);
  cudaDeviceReset();
  touch<<<1, 1>>>(values);
}

void ownContext() {
  int *primary = onDevice(0);
  CUcontext context;
  CUdeviceptr own;
  cuCtxCreate(&context, nullptr, 0, 0);
  cuMemAlloc(&own, 64);
  cudaDeviceReset();
  cuMemsetD8(own, 0, 64);
  cuCtxDestroy(context);
  cuMemsetD8(own, 0, 64); // expect: use-after-free
}

void poppedContext() {
  CUcontext context;
  CUdeviceptr values;
  cudaSetDevice(0);
  cuCtxCreate(&context, nullptr, 0, 0);
  cuCtxPopCurrent(nullptr);
  cuMemAlloc(&values, 64);
  cuCtxDestroy(context);
  cuMemsetD8(values, 0, 64);
  cuDevicePrimaryCtxReset(0);
  cuMemsetD8(values, 0, 64); // expect: use-after-free
}

void primaryContext() {
  CUdevice device;
  CUcontext context;
  CUdeviceptr values;
  cuDeviceGet(&device, 0);
  cuDevicePrimaryCtxRetain(&context, device);
  cuCtxSetCurrent(context);
  cuMemAlloc(&values, 64);
  cudaDeviceReset();
  cuMemFree(values); // expect: use-after-free
}

static CUdeviceptr variable(CUmodule &module, const char *name) {
  cuModuleLoadData(&module, ".visible .global .align 4 .b8 table[24];\n"
                            ".global .attribute(.managed) .align 4 .u32 both = 1;\n");
  CUdeviceptr address;
  cuModuleGetGlobal(&address, nullptr, module, name);
  return address;
}

int moduleVariables(const void *image) {
  CUmodule module;
  int sum = *(int *)variable(module, "both");
  sum += *(int *)variable(module, "table"); // expect: device-pointer-on-host
  cuMemsetD8(variable(module, "table"), 0, 24);
  cuMemsetD8(variable(module, "table"), 0, 32); // expect: copy-overflow
  cuMemFree(variable(module, "table"));         // expect: mismatched-free
  CUdeviceptr address = variable(module, "table");
  cuModuleUnload(module);
  cuMemsetD8(address, 0, 4); // expect: use-after-free
  // An image that cannot be read may hold a managed variable.
  cuModuleLoadData(&module, image);
  cuModuleGetGlobal(&address, nullptr, module, "unseen");
  return sum + *(int *)address;
}
