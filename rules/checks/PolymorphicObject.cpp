// A virtual call on one side to an object constructed on the other.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

class PolymorphicObject : public Rule {
  Verdict check(const IndirectCall &Event, const Context &) const override {
    if (!Event.Method)
      return {};
    const Side Caller = Event.At.side();
    const Target *T = Event.Callee.Address.bad([&](const Target &Next) {
      return Next.Memory == Space::VTable && Next.Base->Owner != Caller;
    });
    if (!T)
      return eachAllocation(Event.Callee.Address, [&](const Target &Next) {
        return Next.Base->Owner == Caller;
      });
    const char *Here = Caller == Side::Host ? "host" : "device",
               *There = Caller == Side::Host ? "device" : "host";
    Warning Found(handOverOf(Event.At, Event.Callee, *T),
                  formatv("{0} is called virtually on the {1}, but the {2} was "
                          "constructed on the {3}",
                          quoted(Event.Method->name()), Here,
                          quoted(T->Base->Name), There));
    Found.trace(Event.Callee.Address, *T, Event.At);
    if (Caller == Side::Device)
      Found.note(Event.At, "the call reads the host's virtual table here");
    return Found.advise(formatv(
        "construct the object on the {0}, with 'new' or placement 'new'",
        Here));
  }
};

} // namespace

std::unique_ptr<Rule> createPolymorphicObject() {
  return std::make_unique<PolymorphicObject>();
}

} // namespace cuptr::rules
