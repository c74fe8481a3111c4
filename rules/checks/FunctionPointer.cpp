// A function address taken on one side and called on the other.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

class FunctionPointer : public Rule {
  Verdict check(const IndirectCall &Event, const Context &) const override {
    if (Event.Method)
      return {};
    const Side Caller = Event.At.side();
    const Target *T = Event.Callee.Address.bad([&](const Target &Next) {
      return Next.Memory == Space::Code && Next.Base->Owner != Caller &&
             (*Next.Base->Declared)->Runs != ir::ExecutionSpace::Kernel;
    });
    if (!T)
      return eachAllocation(Event.Callee.Address, [&](const Target &Next) {
        return Next.Base->Owner == Caller;
      });
    const bool OnDevice = Caller == Side::Device;
    Warning Found(handOverOf(Event.At, Event.Callee, *T),
                  formatv("{0} code calls the {1}'s address of {2}{3}",
                          OnDevice ? "device" : "host",
                          OnDevice ? "host" : "device", quoted(T->Base->Name),
                          routeOf(Event.At, *T)));
    Found.trace(Event.Callee.Address, *T, Event.At);
    if (!OnDevice)
      return Found.advise("take the function's address in host code");
    return Found.note(Event.At, "called on the device here")
        .advise("take the address in device code, or fetch it from a "
                "__device__ pointer with 'cudaMemcpyFromSymbol'");
  }
};

} // namespace

std::unique_ptr<Rule> createFunctionPointer() {
  return std::make_unique<FunctionPointer>();
}

} // namespace cuptr::rules
