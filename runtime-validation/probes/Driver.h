// The few functions of the CUDA driver that are needed, found at run time, so
// that this builds without a toolkit and runs without a GPU.
#pragma once

#include <dlfcn.h>

namespace cuptr::validation::driver {

enum Status {
  Success = 0,
  InvalidValue = 1,
  NotInitialized = 3,
  NotReady = 600
};
enum DeviceAttribute { PageableMemoryAccess = 88 };

inline void *library() {
  static void *const Loaded = dlopen("libcuda.so.1", RTLD_NOW);
  return Loaded;
}

/// The arguments must have the types that the function is declared with.
template <typename... Arguments>
int call(const char *Name, Arguments... Given) {
  void *Function = library() ? dlsym(library(), Name) : nullptr;
  return Function ? reinterpret_cast<int (*)(Arguments...)>(Function)(Given...)
                  : NotInitialized;
}

inline bool isCapturing(unsigned long long Stream) {
  int Capturing = 0;
  if (Stream)
    call("cuStreamIsCapturing", Stream, &Capturing);
  return Capturing;
}

inline const char *errorName(int Code) {
  const char *Name = nullptr;
  call("cuGetErrorName", Code, &Name);
  return Name ? Name : "an unknown error";
}

} // namespace cuptr::validation::driver
