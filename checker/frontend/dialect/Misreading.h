// Signs that a file needs another language or standard than the default.
#pragma once

#include "clang/Basic/Diagnostic.h"

namespace cuptr::frontend {

class Misreading {
public:
  void notice(clang::DiagnosticsEngine::Level Level,
              const clang::Diagnostic &Info);

  void noticeSkippedCuda() { AtCuda = true; }

  /// Whether some error is at a launch or at a word that only CUDA has, or the
  /// file keeps its code for a CUDA compiler.
  bool suggestsCuda() const { return AtCuda; }
  /// Whether a name is ambiguous with one of a library's, as a project's own
  /// `byte` or `data` has been since C++17.
  bool suggestsOlderStandard() const { return ClashesWithLibrary; }
  /// Whether an error is at something that came with C++20.
  bool suggestsNewerStandard() const { return AtNewerFeature; }
  /// How many errors lost code. Of two readings, the better has fewer.
  unsigned errors() const { return Errors; }

  void merge(const Misreading &Other);

  /// The macro that no flag sets, and that keeps out a name that is missing, or
  /// else most of the CUDA code.
  std::string OpenMacro;

private:
  bool AtCuda = false;
  bool ClashesWithLibrary = false;
  bool AtNewerFeature = false;
  unsigned Errors = 0;
};

} // namespace cuptr::frontend
