// Restores the base classes for functors, which Thrust 3 removed.
#pragma once

#include_next <thrust/functional.h>

#include <thrust/version.h>

#if THRUST_MAJOR_VERSION >= 3
namespace thrust {
template <class _Argument, class _Result> struct unary_function {
  typedef _Argument argument_type;
  typedef _Result result_type;
};
template <class _First, class _Second, class _Result> struct binary_function {
  typedef _First first_argument_type;
  typedef _Second second_argument_type;
  typedef _Result result_type;
};
} // namespace thrust
#endif
