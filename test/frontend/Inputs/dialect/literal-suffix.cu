// A macro glued to a string literal: nvcc accepts it, clang sees a reserved
// literal suffix.
#include <cstdio>
#define NAME "gpu"
void hello() {
  printf("device "NAME"\n");
}
