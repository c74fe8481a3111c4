#include "rules/core/Blame.h"

using namespace llvm;
using namespace cuptr::engine;

namespace cuptr::rules {

/// If every caller passes what this one does, the function is what is wrong.
static bool servesOthers(const Entity &Function, const Step &Passed,
                         const Target &T, const Summary &Does) {
  if (Function.Callers < 2 || Function->Library)
    return false;
  if (T.Released || T.isAbsent())
    return true;
  const auto Parameter =
      find_if(Function->Parameters,
              [&](const ir::Parameter &P) { return P.Name == Passed.Detail; });
  const SpaceSet Given =
      Does.usageOf(Parameter - Function->Parameters.begin()).Given;
  return !Given.isWithin({T.Memory, Space::Null});
}

const Step *mistakenCall(const Warning &Found, const Summaries &SummaryOf) {
  const Target &T = Found.Traced;
  const Step *Outermost = nullptr, *Move = T.History;
  for (const Activation *Frame = Found.anchor().Stack;
       T.Base && Frame && !Frame->IsLaunch; Frame = Frame->Caller) {
    while (Move &&
           !(Move->Kind == Step::Passed && Move->At.Stack == Frame->Caller &&
             Move->Name == Frame->Function->name()))
      Move = Move->Previous;
    // A function that releases its own argument too early has itself to blame.
    if (!Move || (T.Released && isWithin(T.Now->Life.Release.Stack, Frame)))
      break;
    if (Move->At.Where.isInProject() &&
        servesOthers(*Frame->Function, *Move, T, SummaryOf[*Frame->Function]))
      Outermost = Move;
  }
  return Outermost;
}

std::optional<Step> callWithPack(const PackedLaunch &Event) {
  const Target *Array = Event.Params.Address.single();
  const Activation *Filler = Array && Array->Base->Kind == Region::Variable
                                 ? Array->Base->Origin.Stack
                                 : nullptr;
  for (const Activation *Frame = Event.At.Stack; Filler && Frame;
       Frame = Frame->Caller)
    if (Frame->Caller == Filler && Frame->Function->Callers > 1 &&
        Frame->Call.isInProject() && Event.At.Where.isInProject())
      return Step{.At = {Frame->Call, Filler}, .Name = Frame->Function->name()};
  return std::nullopt;
}

} // namespace cuptr::rules
