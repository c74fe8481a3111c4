// Turns a rule's repair into a change of the source text.
#pragma once

#include "checker/report/Report.h"
#include "checker/report/Sources.h"
#include "checker/report/fix/Configurations.h"
#include "checker/report/fix/LexedFile.h"

#include <optional>

namespace cuptr::report {

struct TextEdit {
  Location Where;
  std::string Replacement;
  /// "replace 'cudaFree' with 'cudaFreeHost'"
  std::string Description;

  auto operator<=>(const TextEdit &) const = default;
};

/// One serves all the findings of a report, and reads each file once.
class Repairer {
public:
  /// Paths are the project's files that were read.
  Repairer(Sources &Files, std::vector<std::string> Paths)
      : Files(Files), Paths(std::move(Paths)) {}
  Repairer(Sources &Files, const Report &R)
      : Repairer(Files, {R.Digests.keys().begin(), R.Digests.keys().end()}) {}

  /// Nothing, unless the text has just the form that the repair expects, and
  /// the edit suits every configuration of the preprocessor.
  std::optional<TextEdit> editFor(const Finding &F);

private:
  Sources &Files;
  std::vector<std::string> Paths;
  llvm::StringMap<LexedFile> Lexed;
  /// Made for the first edit.
  std::optional<Configurations> Variants;
};

} // namespace cuptr::report
