// RUN: %verify %s
// A library has two modes, and the program uses one. Its memory never takes the other's branch.
#include <cuda_runtime.h>
#include <stdlib.h>
__global__ void fill(float *out) { *out = 1; }

class OnHost {
public:
  explicit OnHost(float *workspace) : workspace(workspace) {}
  void run() { workspace[0] = 1; }

private:
  float *workspace;
};

class OnDevice {
public:
  explicit OnDevice(float *workspace) : workspace(workspace) {}
  void run() {
    fill<<<1, 1>>>(workspace);
    float scratch[4];
    fill<<<1, 1>>>(scratch); // expect: host-pointer-to-kernel
  }

private:
  float *workspace;
};

struct Options {
  int place;
};
void compute(float *workspace, Options options) {
  if (options.place == 0)
    OnHost(workspace).run();
  else
    OnDevice(workspace).run();
}

int main() {
  float *workspace = (float *)malloc(64);
  compute(workspace, {0});
  free(workspace);
}
