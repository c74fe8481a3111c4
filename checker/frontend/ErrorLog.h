// Turns Clang's errors into the reason why a file was not read in full.
#pragma once

#include "checker/frontend/Parse.h"

#include "clang/Basic/Diagnostic.h"

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace cuptr::frontend {

/// Whether the diagnostic is an error for which Clang drops or mangles code.
bool losesCode(clang::DiagnosticsEngine::Level Level,
               const clang::Diagnostic &Info);

/// "file:line", or an empty string.
std::string describePlace(const clang::SourceManager &SM,
                          clang::SourceLocation Loc);

class ErrorLog : public clang::DiagnosticConsumer {
public:
  void watch(clang::Sema &S) { Actions = &S; }

  /// The earliest error that matters, which most likely caused the others. To
  /// be called at the end of the translation unit.
  std::optional<Problem> firstProblem() const;

  /// An error after which Clang reports no more, so that none can be trusted.
  const std::optional<Problem> &fatalProblem() const { return Fatal; }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  struct Entry {
    Problem Description;
    const clang::FunctionDecl *Function = nullptr;
    bool CallsOtherSide = false;
  };

  clang::Sema *Actions = nullptr;
  std::vector<Entry> Errors;
  std::optional<Problem> Fatal;
  bool NotesBelongToLast = false;
};

} // namespace cuptr::frontend
