// omp.h lives in GCC's private include directory; clang needs its own libomp-
// dev copy.
#include <omp.h>
void pick_device() {
  cudaSetDevice(omp_get_thread_num());
}
