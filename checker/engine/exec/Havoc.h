// What code that is not followed may have done to the state.
#pragma once

#include "checker/engine/exec/Call.h"
#include "checker/engine/summary/Summaries.h"

namespace cuptr::engine {

class Run;

class Havoc {
public:
  explicit Havoc(Run &Ongoing) : Ongoing(Ongoing) {}

  // These yield the call's value.
  /// One of these functions runs, whose code is known but not followed.
  const Value *bySummaries(State &S, llvm::ArrayRef<const Entity *> Callees,
                           const Call &Details);
  /// Code of the project's runs that was not read. Callee may be null.
  const Value *byUnknownCode(State &S, const Call &Details,
                             const Entity *Callee);
  /// A library function without a model. It cannot see the program's globals.
  const Value *byLibrary(State &S, const Entity &Callee, const Call &Details);
  const Value *unknownResult(State &S, const Call &Details, const Loss *Why);

  /// A construct that the IR does not express, or a statement with an error.
  void byOpaqueCode(State &S, const Call &Details, bool IsBroken);
  /// Applies a summary to the arguments and the globals.
  void apply(State &S, const Entity &Callee, const Call &Details,
             const Loss *Why);
  /// A library keeps Given, and may use it, or call it, at any time.
  void handOver(State &S, const Actual &Given);

  // Unordered.cpp: the same for queued work, unwritten memory and owed blocks.
  /// Code runs that may call any of CUDA's functions.
  void byAnyCall(State &S);
  /// A function of CUDA's or of a like library, whose order is not known.
  void byUnorderedCall(State &S, const Call &Details);
  /// Any library function whose model says nothing of order.
  void byLibraryCall(State &S, const Entity &Callee, const Call &Details);
  void bySummary(State &S, const Summary &Does);

private:
  /// The byte ranges of a Class that the members which Does writes take up.
  using Ranges = std::vector<std::pair<int64_t, int64_t>>;
  const Ranges &writtenRanges(TypeRef Class, const Summary &Does);
  void forgetWritten(State &S, const Target &T, TypeRef Pointee, int64_t Extent,
                     Usage How, const Summary &Does, const Loss *Why);
  void applyToArgument(State &S, const Actual &Given, ParameterUsage How,
                       const Summary &Does, const Loss *Why);
  void distrustEffectsOf(State &S, const Entity &Function, const Loss *Why);

  Run &Ongoing;
  std::map<std::tuple<const ir::Module *, ir::TypeId, const Summary *>, Ranges>
      Written;
};

} // namespace cuptr::engine
