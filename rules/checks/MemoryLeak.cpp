// CUDA memory whose last pointer is lost, time after time.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

/// An allocator's wrapper serves many blocks, so its caller is to blame.
Site requestOf(const Leak &Event) {
  Site At = Event.At;
  while (At.Stack != Event.LostIn && At.Stack->Caller && !At.Stack->IsLaunch &&
         At.Stack->Function->Callers > 1)
    At = {At.Stack->Call, At.Stack->Caller};
  return At;
}

class MemoryLeak : public Rule {
  Verdict check(const Leak &Event, const Context &) const override {
    const Target &T = Event.Block.Targets[0];
    const Region &Block = *T.Base;
    const Site At = requestOf(Event);
    const std::string Function = quoted(Event.LostIn->Function->name());
    Warning Found(
        {At, At.Where},
        formatv("{0} is never released{1}, and {2} loses another block",
                describe(Block),
                T.Now->Life.Release.Where ? " on this path" : "",
                Event.InLoop             ? "each turn of a loop in " + Function
                : Event.LostIn->IsLaunch ? "each thread of " + Function
                                         : "each call of " + Function));
    Found.trace(Event.Block, T, At);
    if (T.Now->Life.Release.Where)
      Found.note(T.Now->Life.Release, "other paths release it here");
    if (!Event.InLoop)
      Found.note({Event.LostIn->Call, Event.LostIn->Caller},
                 "no pointer to it is left when this returns");
    return Found.advise(formatv("release it with {0} before its last pointer "
                                "is overwritten or goes out of scope",
                                quoted(Block.Allocator->ReleasedBy[0])));
  }
};

} // namespace

std::unique_ptr<Rule> createMemoryLeak() {
  return std::make_unique<MemoryLeak>();
}

} // namespace cuptr::rules
