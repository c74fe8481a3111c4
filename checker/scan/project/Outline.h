// What a file's words alone say about it. This decides what is worth parsing,
// and is never evidence for a finding.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cuptr::scan {

/// A hashed name, which keeps the outlines of a large tree small.
using NameHash = uint64_t;
NameHash functionName(llvm::StringRef Name);
NameHash className(llvm::StringRef Name);

struct Outline {
  /// As spelled, but with forward slashes.
  std::vector<std::string> Includes;
  /// Calls a CUDA API, or declares or launches a kernel.
  bool HasCudaCode = false;
  /// Does that, or includes one of CUDA's headers.
  bool UsesCuda = false;
  /// Functions that other files' host code can call, and classes whose members
  /// it defines. Sorted.
  std::vector<NameHash> Exports;
  /// Those, its other functions and its macros. Sorted.
  std::vector<NameHash> Defines;
  /// Functions that it calls, and words that may be classes. Sorted.
  std::vector<NameHash> Mentions;

  bool exports(NameHash Name) const;
  bool defines(NameHash Name) const;
};

Outline outline(llvm::StringRef Text);

/// Reads a very large file in pieces, so that its size costs no memory.
Outline outlineFile(llvm::StringRef Path);

} // namespace cuptr::scan
