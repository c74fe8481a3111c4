// Cooperative groups, and the part of libcu++ under them.
#pragma once
#pragma clang system_header

#if __has_include(<cooperative_groups.h>)
#include <cooperative_groups.h>
#endif
