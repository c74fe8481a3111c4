// The core of Thrust, which brings in much of CUB.
#pragma once
#pragma clang system_header

#if __has_include(<thrust/device_vector.h>)
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#endif
