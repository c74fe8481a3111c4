// RUN: %verify %s
// Once steps are short, calls are still followed if they carry a host buffer.
#include <stdlib.h>

#define TIMES_4(code) code code code code
#define TIMES_64(code) TIMES_4(TIMES_4(TIMES_4(code)))

__global__ void fill(float *out) { *out = 1; }
int unknown();

template <typename Kernel, typename... Arguments>
void launch(Kernel kernel, Arguments &&...arguments) {
  TIMES_64(cudaGetLastError(); cudaGetLastError();)
  kernel<<<1, 1>>>(static_cast<Arguments &&>(arguments)...); // expect: host-pointer-to-kernel
}

void late_bad() {
  int sum = 0;
  TIMES_4(TIMES_64(TIMES_64(sum = unknown() + 1;)))
  float *values = (float *)malloc(64);
  launch(fill, values);
}
