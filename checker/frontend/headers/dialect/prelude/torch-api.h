// The whole of PyTorch's C++ interface.
#pragma once
#pragma clang system_header

#if __has_include(<torch/all.h>)
#include <torch/all.h>
#endif
