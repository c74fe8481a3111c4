// Mends kernel launches that a C++ formatter has pulled apart.
#pragma once

#include <string>

namespace cuptr::frontend {

/// Turns `f << <a, b >> >(x)` into `f <<< a, b >>> (x)`, as nvcc reads it. The
/// text keeps its length and its lines.
void joinLaunchBrackets(std::string &Text);

} // namespace cuptr::frontend
