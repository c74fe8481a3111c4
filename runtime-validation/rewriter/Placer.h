#pragma once

#include "runtime-validation/rewriter/Placement.h"
#include "runtime-validation/rewriter/Syntax.h"

namespace cuptr::validation {

/// A call, a construction or a `delete`.
struct Invocation {
  const clang::Expr *Whole = nullptr;
  const clang::Expr *Object = nullptr;
  llvm::SmallVector<const clang::Expr *> Arguments;
};

/// Finds the probes for one anchor. They count only if all of them fit.
class Placer {
public:
  Placer(const Syntax &Tree, const Placement &For)
      : What(For.Of.What), Tree(Tree), Of(For.Of), Id(For.Id) {}

  bool event();
  bool release();
  bool launch(const Anchor &At);
  bool declaration(const Anchor &At);
  bool related();

  Property What;
  std::vector<Insertion> Insertions;

private:
  /// Puts `CUPTR_<Probe>(<claim>, <Arguments>, ` and `)` around E.
  bool wrap(const clang::Expr *E, llvm::StringRef Probe,
            llvm::StringRef Arguments = "",
            Insertion::Layer Depth = Insertion::Operand);
  bool access();
  bool callee(const Invocation &Call);
  bool argument(const Invocation &Call, const Reading &Wanted);
  bool anyPointer(const Invocation &Call);
  bool pointer(const clang::Expr *Argument, llvm::StringRef Role,
               Insertion::Layer Depth = Insertion::Operand);
  bool field(const clang::Expr *Argument, const Reading &Wanted);
  bool kernelArguments(const Invocation &Call, size_t Array);
  bool namedVariable(const clang::Expr *Object);

  // PlacerCalls.cpp
  /// One of two calls that are not ordered. Which is a cuptr_probe::Job::Turn.
  bool job(const Invocation &Call, const Reading &Wanted,
           llvm::StringRef Which);
  bool blockOfKernel();

  std::optional<Invocation> invocationAt(const Anchor &At) const;

  const Syntax &Tree;
  const Claim &Of;
  const unsigned Id;
};

bool pointsTo(clang::QualType Type, llvm::StringRef Tag);
bool isTensor(clang::QualType Type);
bool isOfGraph(const clang::Expr *Argument);

} // namespace cuptr::validation
