// Gets code past Clang that it rejects and nvcc accepts.
#pragma once

#include "clang/Basic/Diagnostic.h"
#include <set>
#include <string>

namespace clang {
class ASTContext;
class Sema;
} // namespace clang

namespace cuptr::frontend {

class SourceFileSystem;

/// Learns from the errors of one parse what to do otherwise in the next:
///  - a `__shared__` variable with a constructor, which nvcc never runs, is
///    parsed as a `__device__` variable and then made shared again;
///  - a function whose declarations disagree about `__host__` and `__device__`
///    gets both;
///  - the comma is supplied between two operands of inline assembly;
///  - a project's own definition of what the toolkit has since gained, such as
///    `atomicAdd` for `double`, is renamed out of the way.
class Repairs {
public:
  void learnFrom(clang::DiagnosticsEngine::Level Level,
                 const clang::Diagnostic &Info);
  /// Whether anything was learnt that is not yet in force.
  bool arePending() const { return !Learnt.empty(); }
  /// Whether some function has a side that its definition does not name.
  bool widenedAFunction() const { return inForce(Kind::FunctionName); }
  /// Between two parses, puts in force what was learnt.
  void adopt(SourceFileSystem &Files);

  void beforeParse(clang::Sema &S) const;
  void afterParse(clang::ASTContext &Context) const;

private:
  enum class Kind : unsigned char {
    SharedKeyword,
    FunctionName,
    AsmComma,
    Polyfill
  };

  struct Site {
    Kind What;
    std::string Path;
    size_t Offset;
    auto operator<=>(const Site &) const = default;
  };

  void learn(Kind What, const clang::SourceManager &SM,
             clang::SourceLocation Loc);
  bool inForce(Kind What) const;

  std::set<Site> Learnt;
  std::set<Site> InForce;
  /// The error to which the notes that follow belong.
  unsigned LastError = 0;
  clang::SourceLocation LastErrorLoc;
};

} // namespace cuptr::frontend
