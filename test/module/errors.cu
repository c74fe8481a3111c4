// An error silences the code that it touches, and no more.
// RUN: %cuptr compile-db -o %t %s
// RUN: not %tidy -p %t '--checks=-*,cuptr-*' %s | FileCheck %s --implicit-check-not='{{warnin[g]}}:'

// After a fatal error, Clang no longer says which code that is.
// RUN: not %tidy -p %t '--checks=-*,cuptr-*' %s --extra-arg=-DFATAL | not grep '\[cuptr-'
#ifdef FATAL
#include "absent.h"
#endif

__global__ void fill(float *out) { out[0] = 1; }

void allocation_lost_to_an_error_ok() {
  float onHost[4];
  float *values = onHost;
  cudaMalloc((undeclared_t **)&values, 16);
  fill<<<1, 1>>>(values);
}

void other_function_bad() {
  float values[4];
  // CHECK: errors.cu:[[@LINE+1]]:18: {{.*}} [cuptr-host-pointer-to-kernel]
  fill<<<1, 1>>>(values);
}
