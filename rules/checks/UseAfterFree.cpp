// A use or second release of released CUDA memory.
#include "rules/core/Rule.h"
#include "rules/core/Tensors.h"

namespace cuptr::rules {
namespace {

const Target *releasedCudaMemory(const Pointer &Address) {
  return Address.all([](const Target &T) {
    const llvm::StringRef Releaser = T.Now->Life.Releaser;
    if (T.Released && tensorOf(T))
      return true;
    return T.Released && !Releaser.empty() &&
           (T.Base->Memory > Space::Pageable || Releaser.starts_with("cu"));
  });
}

Verdict isAlive(const Pointer &Address) {
  return eachAllocation(Address, [](const Target &T) {
    return !T.MayBeReleased || T.Base->Memory == Space::Pageable;
  });
}

class UseAfterFree : public Rule {
  static Warning report(Place Where, std::string Message,
                        const Pointer &Address, const Target &T, Site At) {
    return Warning(Where, std::move(Message))
        .trace(Address, T, At)
        .released(T, At);
  }

  Verdict check(const Access &Event, const Context &) const override {
    const Target *T = releasedCudaMemory(Event.Through.Address);
    if (!T)
      return isAlive(Event.Through.Address);
    return report(handOverOf(Event.At, Event.Through, *T),
                  formatv("{0} uses {1}{2} after its release", actorOf(Event),
                          describe(*T->Base), routeOf(Event.At, *T)),
                  Event.Through.Address, *T, Event.At)
        .accessed(Event)
        .advise("release the memory after its last use");
  }

  /// Where there is an access as well, it says more.
  Verdict check(const Demand &Event, const Context &) const override {
    if (Event.Memory.isEmpty() || Event.At.side() != Side::Host)
      return {};
    const Target *T = releasedCudaMemory(Event.Given.Address);
    if (!T)
      return isAlive(Event.Given.Address);
    return report(placeOf(Event.At, Event.Given),
                  formatv("'{0}' is given {1} after its release", Event.Api,
                          describe(*T->Base)),
                  Event.Given.Address, *T, Event.At)
        .advise("release the memory after its last use");
  }

  Verdict check(const Transfer &Event, const Context &) const override {
    Verdict Result;
    for (const Transfer::End &End : Event.Ends) {
      if (const Target *T = releasedCudaMemory(End.Address))
        return report(placeOf(Event.At, End),
                      formatv("'{0}' {1} {2} after its release", Event.Api,
                              End.Writes ? "writes" : "reads",
                              describe(*T->Base)),
                      End.Address, *T, Event.At)
            .advise("release the memory after its last use");
      Result &= isAlive(End.Address);
    }
    return Result;
  }

  Verdict check(const Release &Event, const Context &) const override {
    const Target *T = releasedCudaMemory(Event.Given.Address);
    if (!T)
      return isAlive(Event.Given.Address);
    return report(placeOf(Event.At, Event.Given),
                  formatv("{0} releases {1} a second time", quoted(Event.Api),
                          describe(*T->Base)),
                  Event.Given.Address, *T, Event.At)
        .advise("give the memory one owner, or set the pointer to null when it "
                "is released");
  }
};

} // namespace

std::unique_ptr<Rule> createUseAfterFree() {
  return std::make_unique<UseAfterFree>();
}

} // namespace cuptr::rules
