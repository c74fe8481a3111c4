// A call that is not followed forgets only what its summary lets it change.
// RUN: %verify %s
#include <stdlib.h>

__global__ void fill(float *out) { *out = 1; }

struct Job {
  float *input, *output;
  int rounds;
};

// Recursion is not followed for long.
void count(Job &job, int depth) {
  ++job.rounds;
  if (depth > 0)
    count(job, depth - 1);
}

void replace(Job &job, int depth) {
  if (depth > 0)
    replace(job, depth - 1);
  else
    cudaMalloc(&job.output, 64);
}

void otherMemberWritten_bad() {
  Job job{(float *)malloc(64)};
  count(job, 9);
  fill<<<1, 1>>>(job.input); // expect: host-pointer-to-kernel
}

void memberWritten_unknown() {
  Job job{nullptr, (float *)malloc(64)};
  replace(job, 9);
  fill<<<1, 1>>>(job.output);
}

void pin(float *values, int depth) {
  if (depth > 0)
    pin(values, depth - 1);
  else
    cudaHostRegister(values, 64, 0);
}

void registered_unknown() {
  float *values = (float *)malloc(64);
  pin(values, 9);
  fill<<<1, 1>>>(values);
}

// Only memory that has escaped can be what an unknown pointer points to.
void unknownPointerRegistered_bad(float **elsewhere) {
  float *values = (float *)malloc(64);
  cudaHostRegister(*elsewhere, 64, 0);
  fill<<<1, 1>>>(values); // expect: host-pointer-to-kernel
}

void log(float *values);
void unknownCallOnOtherPath_bad(bool verbose) {
  float *values = (float *)malloc(64);
  if (verbose)
    return log(values);
  fill<<<1, 1>>>(values); // expect: host-pointer-to-kernel
}

void inspected_bad() {
  float *values;
  cudaMalloc(&values, 64);
  cudaPointerAttributes attributes;
  cudaPointerGetAttributes(&attributes, values);
  if (attributes.type == cudaMemoryTypeUnregistered)
    values[0] = 1;
  cudaFree(values);
  cudaFree(values); // expect: use-after-free a second time
}

// Two mistakes with one pointer are two findings.
void twoMistakes_bad() {
  float *values;
  cudaMalloc(&values, 64);
  values[0] = 1; // expect: device-pointer-on-host
  values[1] = 1;
  cudaFree(values);
  cudaFree(values); // expect: use-after-free
}
