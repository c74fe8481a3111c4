// How much of what is passed to kernels the analysis could identify.
#pragma once

#include "checker/finding/Location.h"

#include <string>

namespace cuptr {

/// One pointer-typed argument at one launch in the source.
struct KernelPointer {
  enum Outcome : unsigned char {
    // When several analyses see one pointer, the later of these wins.
    NotReached,
    Known,
    Unknown
  };

  /// The argument. Inside a macro's body, the place where the macro is used.
  Location Where;
  /// Tells apart the arguments that share Where, as those from one macro do.
  Location Spelled;
  unsigned Position = 0; ///< Among the kernel's parameters, from 0.
  std::string Kernel, Parameter;
  Outcome Result = NotReached;

  // Unless it is known:
  std::string Cause; ///< "unknown-call"
  /// Where the knowledge was lost. It may be empty.
  Location LostAt;
  /// What would restore it, in the same words for all pointers that it would
  /// help: "add the file that defines 'load', or a model of it". It may be
  /// empty.
  std::string Remedy;
};

} // namespace cuptr
