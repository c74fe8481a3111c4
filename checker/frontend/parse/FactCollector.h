// Records what a parse sees and its AST does not keep.
#pragma once

#include "llvm/ADT/StringSet.h"
#include <memory>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuptr::frontend {

struct ParseFacts;

/// The project's macros whose definitions depend on `__CUDA_ARCH__`.
using ArchMacros = llvm::StringSet<>;

/// Watches PP and its diagnostics, which still reach their consumer. Call it
/// before parsing, as from a check's `registerPPCallbacks`; the result is
/// complete at the end of the translation unit. Macros is added to.
std::shared_ptr<ParseFacts> collectFacts(
    clang::Preprocessor &PP,
    std::shared_ptr<ArchMacros> Macros = std::make_shared<ArchMacros>());

} // namespace cuptr::frontend
