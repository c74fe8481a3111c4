// Makers for the operands of 3D copies.

#pragma once

#include "driver_types.h"

static __inline__ struct cudaPitchedPtr
make_cudaPitchedPtr(void *start, size_t pitch, size_t width, size_t height) {
  struct cudaPitchedPtr made = {start, pitch, width, height};
  return made;
}

static __inline__ struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
  struct cudaPos made = {x, y, z};
  return made;
}

static __inline__ struct cudaExtent make_cudaExtent(size_t width, size_t height,
                                                    size_t depth) {
  struct cudaExtent made = {width, height, depth};
  return made;
}
