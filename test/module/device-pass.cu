// A command without --cuda-host-only makes clang-tidy read the device's side.
// RUN: %cuptr compile-db -o %t %s
// RUN: sed -i 's/--cuda-host-only/--cuda-device-only/' %t/compile_commands.json
// RUN: %tidy -p %t '--checks=-*,cuptr-*' %s | FileCheck %s --implicit-check-not='{{warnin[g]}}:'

__constant__ float deviceTable[4];
float hostTable[4];

__host__ __device__ float lookUp(int i) {
#ifdef __CUDA_ARCH__
  return deviceTable[i];
#else
  return hostTable[i];
#endif
}

float each_side_has_its_table_ok() { return lookUp(0); }

__global__ void fill(float *out) {
#if __CUDA_ARCH__ >= 500
  out[0] = 1;
#endif
}

void host_array_bad() {
  float values[4];
  // CHECK: device-pass.cu:[[@LINE+1]]:18: {{.*}} [cuptr-host-pointer-to-kernel]
  fill<<<1, 1>>>(values);
}
