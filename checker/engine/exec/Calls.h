// Finds what a call runs: a body, a model, a summary or unknown code.
#pragma once

#include "checker/engine/exec/Call.h"

namespace cuptr::engine {

class Run;

class Calls {
public:
  explicit Calls(Run &Ongoing) : Ongoing(Ongoing) {}

  const Value *call(State &S, const Entity &Callee, const Call &Details);
  const Value *callThrough(State &S, const Value *Callee, const Call &Details);
  const Value *callVirtual(State &S, const Entity &Method, llvm::StringRef Key,
                           const Call &Details);

private:
  const Value *follow(State &S, const Entity &Callee, const Call &Details);
  /// The path does not know the callee, but the points-to analysis may.
  const Value *callAnyTarget(State &S, const Call &Details,
                             const Entity *Method);

  Run &Ongoing;
};

} // namespace cuptr::engine
