// Instances of the project's function templates that are kept from Sema's
// queue.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include <vector>

namespace clang {
class ExternalSemaSource;
class FunctionDecl;
class Sema;
} // namespace clang

namespace cuptr::frontend {

class PostponedCode {
public:
  /// From now on, device code waits until the lowering reaches it. Kernels that
  /// are tuned by templates name far more of it than their constants let run.
  void holdDeviceCode() { Wanted = DeviceCode; }

  /// Whether Instance, which Sema has just queued, is to come off the queue.
  bool postpone(clang::FunctionDecl &Instance);
  /// Treats what a precompiled header has queued as if its text had.
  void takeOver(clang::ExternalSemaSource &Header, clang::Sema &Actions);
  bool empty() const { return Waiting.empty(); }

  /// False unless Function was waiting.
  bool instantiate(const clang::FunctionDecl &Function, clang::Sema &Actions);
  void instantiateAll(clang::Sema &Actions);
  /// Works off the queue of a precompiled header. The project's templates stay
  /// in it, since the text that follows may add overloads for them.
  void instantiateLibraries(clang::Sema &Actions);

private:
  enum : uint8_t { Nothing, DeviceCode, Everything } Wanted = Nothing;
  llvm::DenseSet<const clang::FunctionDecl *> Waiting;
  std::vector<clang::FunctionDecl *> InOrder;
};

} // namespace cuptr::frontend
