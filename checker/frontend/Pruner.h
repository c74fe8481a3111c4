// Spares the parser the library code that the analysis never reads.
#pragma once

#include "clang/Sema/SemaConsumer.h"
#include <memory>

namespace cuptr::frontend {

/// Skips the bodies of library functions, and drops their instantiations unless
/// these can lead back into the project. Needs `SkipFunctionBodies`.
std::unique_ptr<clang::SemaConsumer> createPruner(bool Prunes = true);

/// Whether the analysis goes by a model of Function, and not by its body.
bool isBodyUnused(const clang::FunctionDecl &Function);

} // namespace cuptr::frontend
