// PyTorch's number types and checks, which kernels use without tensors.
#pragma once
#pragma clang system_header

#if __has_include(<c10/util/Half.h>)
#include <c10/util/BFloat16.h>
#include <c10/util/Exception.h>
#include <c10/util/Half.h>
#include <c10/util/complex.h>
#endif
