// Restores the functors that CUB 3 removed.
#pragma once

#include_next <cub/thread/thread_operators.cuh>

#if CUB_MAJOR_VERSION >= 3
CUB_NAMESPACE_BEGIN
using Difference = ::cuda::std::minus<>;
using Division = ::cuda::std::divides<>;
using Equality = ::cuda::std::equal_to<>;
using Inequality = ::cuda::std::not_equal_to<>;
using Max = ::cuda::maximum<>;
using Min = ::cuda::minimum<>;
using Sum = ::cuda::std::plus<>;
CUB_NAMESPACE_END
#endif
