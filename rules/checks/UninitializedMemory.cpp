// A read of device or shared memory that nothing could have written.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

class UninitializedMemory : public Rule {
  static Warning reportDownload(const Touch &Use,
                                const engine::Download &Copy) {
    return Warning(placeOf(Use),
                   formatv("host code reads a copy of {0}, which nothing has "
                           "written",
                           describe(*Copy.From.Base)))
        .trace({{Copy.From}}, Copy.From, Use.At)
        .note(Copy.At, "copied to the host by " + quoted(Copy.Api))
        .advise("copy the buffer that holds the results, after the work that "
                "fills it");
  }

  Verdict check(const FirstRead &Event, const Context &C) const override {
    const Touch &Use = Event.Use;
    if (Event.Through)
      return reportDownload(Use, *Event.Through);
    if (!C.Known.isCertain(Use))
      return Verdict::undecided(Cause::UncertainPath);
    const Region &Memory = *Use.Of.Base;
    return Warning(placeOf(Use),
                   formatv("{0} {1} {2}{3} before anything has written it",
                           actorOf(Use.At, Use.Api),
                           Use.Does == Touch::Atomic ? "updates" : "reads",
                           describe(Memory), routeOf(Use.At, Use.Of)))
        .trace(Use.pointer(), Use.Of, Use.At)
        .causedBy(Use.Modelled ? keyOf(Use.At.Where) : "")
        .advise(Memory.Memory == Space::Shared
                    ? "shared memory does not start as zero: set it, and then "
                      "call '__syncthreads'"
                    : "new device memory does not start as zero: fill it with "
                      "'cudaMemset', a copy or a kernel first");
  }
};

} // namespace

std::unique_ptr<Rule> createUninitializedMemory() {
  return std::make_unique<UninitializedMemory>();
}

} // namespace cuptr::rules
