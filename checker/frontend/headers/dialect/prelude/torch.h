// The `torch` namespace, and the registration of operators.
#pragma once
#pragma clang system_header

#if __has_include(<torch/types.h>)
#include <torch/types.h>
#endif
