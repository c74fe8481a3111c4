// The host's shadow of a device variable, used as if it were the device's.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

/// The shadow of a const variable holds its initial value, and some programs
/// keep the shadow as their host copy.
bool hostUseIsHarmful(const Region &Shadow) {
  return !Shadow.Declared->Mirrored && !(*Shadow.Declared)->Const;
}

std::string remedyFor(const engine::Entity &Variable, bool Writes,
                      bool Allocates) {
  if (!Variable.UsedOnDevice)
    return formatv("no device code names {0}; if it is meant for the host, "
                   "remove its '{1}'",
                   quoted(Variable.name()),
                   Variable->Lives == ir::Storage::Constant ? "__constant__"
                                                            : "__device__");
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
    return Next.Memory == Space::Shadow && hostUseIsHarmful(*Next.Base);
  });
  if (!T)
    return Given.Address.in(Space::Shadow)
               ? Verdict::safe()
               : excludes(Given.Address, {Space::Shadow});
  return Warning(
             placeOf(At, Given),
             formatv(
                 "{0} {1} the host's shadow of {2}, which the device never {3}",
                 Actor, Writes ? "writes" : "reads", describe(*T->Base),
                 Writes ? "sees" : "updates"))
      .trace(Given.Address, *T, At)
      .advise(remedyFor(*T->Base->Declared, Writes, Allocates));
}

class DeviceSymbolOnHost : public Rule {
  Verdict check(const Access &Event, const Context &) const override {
    if (Event.By == Side::Host)
      return hostUse(Event.At, Event.Through, actorOf(Event), Event.Writes,
                     Event.ReceivesAllocation);
    const Target *T = Event.Through.Address.in(Space::Shadow);
    if (!T)
      return excludes(Event.Through.Address, {Space::Shadow});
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
    Verdict Result;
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
      Result &= hostUse(Event.At, End, quoted(Event.Api), End.Writes, false);
    }
    return Result;
  }

  Verdict check(const Release &Event, const Context &) const override {
    const Target *T = Event.Given.Address.in(Space::Shadow);
    if (!T)
      return excludes(Event.Given.Address, {Space::Shadow});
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
