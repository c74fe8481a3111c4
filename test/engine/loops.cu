// Loops, and tables of pointers that loops fill.
// RUN: %verify %s
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

__global__ void firsts(float **rows) { rows[threadIdx.x][0] = 1; }
__global__ void touch(float *values) { *values = 1; }

static float **upload(float **rows, int count) {
  float **table;
  cudaMalloc(&table, count * sizeof(float *));
  cudaMemcpy(table, rows, count * sizeof(float *), cudaMemcpyHostToDevice);
  return table;
}

void hostRows_bad(int count) {
  float **rows = new float *[count];
  for (int i = 0; i < count; ++i)
    rows[i] = new float[8];
  firsts<<<1, count>>>(upload(rows, count)); // expect: host-pointer-to-kernel 'new[]'
}
void manyHostRows_bad() {
  float *rows[100];
  for (float *&row : rows)
    row = (float *)malloc(32);
  firsts<<<1, 100>>>(upload(rows, 100)); // expect: host-pointer-to-kernel 'malloc'
}
void patchedRows_unknown(int count) {
  float **rows = new float *[count];
  for (int i = 0; i < count; ++i)
    rows[i] = new float[8];
  for (int i = 0; i < count; ++i)
    cudaMalloc(&rows[i], 32);
  firsts<<<1, count>>>(upload(rows, count));
}
void oneRowLeft_bad() {
  float *rows[3] = {nullptr, nullptr, new float[8]};
  for (int i = 0; i < 2; ++i)
    cudaMalloc(&rows[i], 32);
  firsts<<<1, 3>>>(upload(rows, 3)); // expect: host-pointer-to-kernel
}
void pinnedTable_bad(int count) {
  std::vector<float *> buffers(count);
  for (int i = 0; i < count; ++i)
    cudaMallocHost(&buffers[i], 32);
  for (int i = 0; i < count; ++i)
    cudaFree(buffers[i]); // expect: mismatched-free
}
void replacedLater_unknown(int count) {
  float *memory = new float;
  for (int i = 0; i < count; ++i) {
    if (i == 40)
      cudaMalloc(&memory, 4);
    if (i > 40)
      touch<<<1, 1>>>(memory);
  }
}
void releasedOnce_ok(float *device, int count) {
  int first = 1;
  for (int i = 0; i < count; ++i)
    if (first) {
      cudaFree(device);
      first = 0;
    }
}
void pingPong_unknown(float *front, float *back, int count) {
  for (int i = 0; i < count; ++i) {
    float *old = front;
    front = back;
    back = old;
  }
  cudaFree(back);
  touch<<<1, 1>>>(front);
}
void afterNestedLoops_bad(int count, const int *input) {
  float *memory = new float[64];
  for (int i = 0; i < count; ++i)
    for (int j = 0; j < i; ++j) {
      if (input[j] < 0)
        return;
      memory[j] = 0;
    }
  touch<<<1, 1>>>(memory); // expect: host-pointer-to-kernel
}
// Each pass reaches memory that the last one did not; the analysis must still end.
struct Link {
  Link *next;
  float *data;
};
void refresh(Link **head);
void freshMemoryEachPass_unknown(Link *head, int count) {
  for (int i = 0; i < count; ++i) {
    refresh(&head);
    cudaMemset(head->next->data, 0, 4);
    head->next->data = nullptr;
  }
}
// The loop takes the pointer no further than `end`.
__global__ void untilEqual_unknown(char *bytes) {
  for (char *next = bytes, *end = bytes + 3; next != end; next += 3)
    *(int *)next = 0;
}
