// The host's shadow of a device variable, used as if it were the device's.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

/// Some programs use the shadow as an ordinary host variable, and that works.
bool hostUseIsHarmful(const Region &Shadow, bool Writes) {
  const engine::Entity &Variable = *Shadow.Declared;
  // The shadow of a const variable holds its initial value.
  if (Variable.Mirrored || Variable->Const)
    return false;
  return Variable.UsedOnDevice || (!Writes && !Variable.ShadowWritten);
}

const char *remedyFor(bool Writes, bool Allocates) {
  if (Allocates)
    return "allocate into a host pointer, and publish that with "
           "'cudaMemcpyToSymbol'";
  if (Writes)
    return "set the variable with 'cudaMemcpyToSymbol'";
  return "fetch the value with 'cudaMemcpyFromSymbol'";
}

Verdict hostUse(Site At, const engine::Operand &Given, llvm::StringRef Actor,
                bool Writes, bool Allocates) {
  const Target *T = Given.Address.bad([&](const Target &Next) {
    return Next.Memory == Space::Shadow && hostUseIsHarmful(*Next.Base, Writes);
  });
  if (!T)
    return {};
  return Warning(
             placeOf(At, Given),
             formatv(
                 "{0} {1} the host's shadow of {2}, which the device never {3}",
                 Actor, Writes ? "writes" : "reads", describe(*T->Base),
                 Writes ? "sees" : "updates"))
      .trace(Given.Address, *T, At)
      .advise(remedyFor(Writes, Allocates));
}

class DeviceSymbolOnHost : public Rule {
  Verdict check(const Access &Event, const Context &) const override {
    if (Event.By == Side::Host)
      return hostUse(Event.At, Event.Through, actorOf(Event), Event.Writes,
                     Event.ReceivesAllocation);
    const Target *T = Event.Through.Address.in(Space::Shadow);
    if (!T)
      return {};
    return Warning(
               handOverOf(Event.At, Event.Through, *T),
               formatv("{0} is given the address of the host's shadow of {1}",
                       actorOf(Event), describe(*T->Base)))
        .trace(Event.Through.Address, *T, Event.At)
        .accessed(Event)
        .advise("get the device's address with 'cudaGetSymbolAddress', or name "
                "the variable in device code");
  }

  Verdict check(const Transfer &Event, const Context &) const override {
    for (const Transfer::End &End : Event.Ends) {
      const Target *T = End.Address.in(Space::Shadow);
      if (T && End.Expected == engine::Expectation::Device)
        return Warning(placeOf(Event.At, End),
                       formatv("'{0}' expects device memory, but is given the "
                               "host's shadow of {1}",
                               Event.Api, describe(*T->Base)))
            .trace(End.Address, *T, Event.At)
            .advise(formatv("use '{0}', or get the device's address with "
                            "'cudaGetSymbolAddress'",
                            End.Writes ? "cudaMemcpyToSymbol"
                                       : "cudaMemcpyFromSymbol"));
      if (Verdict Found =
              hostUse(Event.At, End, quoted(Event.Api), End.Writes, false))
        return Found;
    }
    return {};
  }

  Verdict check(const Release &Event, const Context &) const override {
    const Target *T = Event.Given.Address.in(Space::Shadow);
    if (!T)
      return {};
    return Warning(placeOf(Event.At, Event.Given),
                   formatv("{0} is given the host's shadow of {1}",
                           quoted(Event.Api), describe(*T->Base)))
        .trace(Event.Given.Address, *T, Event.At)
        .advise("a device variable is not allocated, and needs no release");
  }
};

} // namespace

std::unique_ptr<Rule> createDeviceSymbolOnHost() {
  return std::make_unique<DeviceSymbolOnHost>();
}

} // namespace cuptr::rules
