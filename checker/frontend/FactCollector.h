// Records what a parse sees and its AST does not keep.
#pragma once

#include <memory>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuptr::frontend {

struct ParseFacts;

/// Watches PP and its diagnostics, which still reach their consumer. Call it
/// before parsing, as from a check's `registerPPCallbacks`; the result is
/// complete at the end of the translation unit.
std::shared_ptr<const ParseFacts> collectFacts(clang::Preprocessor &PP);

} // namespace cuptr::frontend
