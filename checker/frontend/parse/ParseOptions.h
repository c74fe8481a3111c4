// How a translation unit is parsed, apart from its own flags.
#pragma once

#include "checker/support/Tally.h"

#include <functional>
#include <string>

namespace clang {
class ASTContext;
} // namespace clang

namespace cuptr::frontend {

/// Ways to save time, none of which changes a finding.
struct Shortcuts {
  bool PrecompiledHeaders = true;
  /// Skips the library code that the analysis never reads.
  bool Pruning = true;
  /// Parses once if the sides differ in nothing but device code.
  bool SinglePass = true;
};

/// What the parses of one scan tell each other of the includes that files start
/// with.
struct LeadTallies {
  Tally Sightings;
  /// Those that alone make a file need a pass for each side.
  Tally Unlike;
};

struct ParseOptions {
  /// The toolkit's root. Empty selects the built-in declarations.
  std::string CudaPath;
  /// Where precompiled headers are kept. Empty turns them off.
  std::string CacheDir;
  Shortcuts Use;
  /// Takes the place of an empty CacheDir for PyTorch's headers, which are too
  /// costly to read for each file.
  std::string ScratchDir;
  /// Is told when a header has been precompiled, if it is set.
  std::function<void()> OnPrecompiled;
  /// If it is set, the project's own headers are precompiled too, under the id
  /// of this build's parser.
  LeadTallies *Tallies = nullptr;
  std::string BuildId;
  /// Is shown the syntax tree of each pass, if it is set.
  std::function<void(clang::ASTContext &)> Inspect;
};

} // namespace cuptr::frontend
