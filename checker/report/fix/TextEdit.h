// Turns a rule's repair into a change of the source text.
#pragma once

#include "checker/report/Sources.h"

#include <optional>

namespace cuptr::report {

struct TextEdit {
  Location Where;
  std::string Replacement;
  /// "replace 'cudaFree' with 'cudaFreeHost'"
  std::string Description;

  auto operator<=>(const TextEdit &) const = default;
};

/// Nothing, unless the text has just the form that the repair expects.
std::optional<TextEdit> editFor(const Repair &Fix, Sources &Files);

} // namespace cuptr::report
