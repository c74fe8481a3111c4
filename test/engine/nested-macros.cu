// Nested macros make several lambdas of one text, and each has a body of its own.
// RUN: %verify %s

#define SWITCH(condition, Name, ...)                                           \
  [&] {                                                                        \
    if (condition) {                                                           \
      constexpr bool Name = true;                                              \
      return __VA_ARGS__();                                                    \
    }                                                                          \
    constexpr bool Name = false;                                               \
    return __VA_ARGS__();                                                      \
  }()

template <bool HasA, bool HasB> __global__ void add(float *a, float *b) {
  if (HasA)
    *a = 1;
  if (HasB)
    *b = 1;
}

template <class T> void launch(T *a, T *b) {
  SWITCH(a, HasA, [&] {
    SWITCH(b, HasB, [&] { add<HasA, HasB><<<1, 1>>>(a, b); });
  });
}

int main() {
  float *data;
  cudaMalloc(&data, 4);
  launch<float>(data, nullptr);
}
