// Cooperative groups, and the part of libcu++ that is used with them.
#pragma once
#pragma clang system_header

#if __has_include(<cooperative_groups/reduce.h>)
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#endif
