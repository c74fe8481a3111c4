// Spares the parser the code that the analysis never reads.
#pragma once

#include "checker/frontend/parse/PostponedCode.h"

#include "clang/Sema/SemaConsumer.h"
#include <memory>
#include <vector>

namespace cuptr::frontend {

struct Pruning {
  /// Skips the bodies of library functions, and drops their instantiations
  /// unless these can lead back into the project.
  bool LibraryCode = false;
  /// Skips the bodies of the project's kernels and device functions.
  bool DeviceCode = false;
  /// Takes the project's instantiations that can wait.
  PostponedCode *Postponed = nullptr;
};

/// The instances of the project's class templates.
using ProjectClasses = std::vector<clang::CXXRecordDecl *>;

/// Needs `SkipFunctionBodies`. Classes is added to. AtEnd is called once the
/// text is read, while Sema can still instantiate.
std::unique_ptr<clang::SemaConsumer>
createPruner(Pruning What, ProjectClasses &Classes,
             std::function<void()> AtEnd = nullptr);

/// Whether the analysis goes by a model of Function, and not by its body.
bool isBodyUnused(const clang::FunctionDecl &Function);

} // namespace cuptr::frontend
