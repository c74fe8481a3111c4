// RUN: %verify %s
// A flag that an unknown call could reach is not taken to have changed.
#include <cuda_runtime.h>
#include <stdlib.h>

enum Place { Host, Device };
struct Settings {
  Place place;
  bool weighted;
  int onDevice;
  int count;
};
void adjust(Settings &settings);
void read(int *number);
__global__ void fill(float *out) { *out = 1; }

void mode_unknown(int rounds) {
  Settings settings{Device, false, 1, 0};
  float *input, *work, *weights = nullptr;
  cudaMalloc(&input, 64);
  cudaMalloc(&work, 64);
  for (int round = 0; round < rounds; ++round) {
    if (settings.place == Host)
      cudaMemcpy(work, input, 64, cudaMemcpyHostToDevice);
    if (!settings.onDevice)
      input[0] = 1;
    if (settings.weighted)
      cudaMemcpy(work, weights, 64, cudaMemcpyHostToDevice);
    adjust(settings);
  }
}

void unchanged_bad() {
  Settings settings{Device};
  float *input;
  cudaMalloc(&input, 64);
  adjust(settings);
  if (settings.place == Device)
    input[0] = 1; // expect: device-pointer-on-host
}

// The allocation cannot have depended on what the flag was.
void allocatedLater_bad() {
  Settings settings{Host, false, 0, 0};
  adjust(settings);
  float *values = (float *)malloc(64);
  if (settings.weighted)
    fill<<<1, 1>>>(values); // expect: host-pointer-to-kernel
}

void count_bad() {
  Settings settings{Host, false, 0, 0};
  float *values = (float *)malloc(64);
  adjust(settings);
  for (int i = 0; i < settings.count; ++i)
    fill<<<1, 1>>>(values); // expect: host-pointer-to-kernel
}

void outParameter_bad() {
  float *values = (float *)malloc(64);
  int wanted = 0;
  read(&wanted);
  if (wanted)
    fill<<<1, 1>>>(values); // expect: host-pointer-to-kernel
}

void assigned_bad(int wanted) {
  Settings settings{Host, false, 0, 0};
  float *values = (float *)malloc(64);
  if (wanted)
    settings.onDevice = 1;
  adjust(settings);
  if (settings.onDevice)
    fill<<<1, 1>>>(values); // expect: host-pointer-to-kernel
}

// Recursion is not followed for long, so here it is the way to the flag that is lost.
struct Job {
  const Settings *settings;
  void prepare(int depth) {
    if (depth > 0)
      prepare(depth - 1);
  }
};

void reachedThroughAPointer_ok() {
  Settings settings{Device};
  float *input;
  cudaMalloc(&input, 64);
  Job job{&settings};
  job.prepare(9);
  if (job.settings->place == Host)
    input[0] = 1;
}

void fromTheCaller_bad(const Settings *settings) {
  float *input;
  cudaMalloc(&input, 64);
  Job().prepare(9);
  if (settings->place == Host)
    input[0] = 1; // expect: device-pointer-on-host
}
