// How much of a file was read, and why not more.
#pragma once

#include <string>

namespace cuptr {

/// Why some code was not read. Equal causes are counted together.
struct Problem {
  std::string Cause;  ///< "header 'mpi.h' not found"
  std::string Remedy; ///< "add its folder with -I", or empty.
  /// The header that is missing, or the flag that would mend it, if either is
  /// known.
  std::string Header, Flag;
};

enum class FileStatus : unsigned char { Full, Partial, Failed };

} // namespace cuptr
