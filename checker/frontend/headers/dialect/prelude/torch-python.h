// PyTorch's bindings for Python.
#pragma once
#pragma clang system_header

#if __has_include(<torch/extension.h>) && __has_include(<Python.h>) && \
    __has_include(<pybind11/pybind11.h>)
#include <torch/extension.h>
#endif
