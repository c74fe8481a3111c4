// In clangd, a file's headers are parsed once and its text many times. This
// carries what the former parse saw over to the latter.
#pragma once

#include "checker/frontend/parse/FactCollector.h"

namespace cuptr::tools {

class PreambleRecorder {
public:
  /// Call it before the preamble is parsed.
  explicit PreambleRecorder(clang::Preprocessor &PP);
  /// Call it afterwards. Replaces what was known of the same main file.
  void publish() const;

private:
  const clang::Preprocessor &PP;
  std::shared_ptr<frontend::ArchMacros> Macros;
  std::shared_ptr<const frontend::ParseFacts> Facts;
};

/// Like collectFacts, but goes on from the file's preamble if it has one.
std::shared_ptr<const frontend::ParseFacts>
collectFactsAfterPreamble(clang::Preprocessor &PP);

} // namespace cuptr::tools
