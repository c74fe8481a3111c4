// A null or unset pointer that reaches CUDA, or an allocation that misses its
// variable.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

const char *stateOf(const Target &T) {
  return T.Memory == Space::Null ? "a null pointer"
                                 : "a pointer that was never set";
}

Verdict isAllocated(const Pointer &Address) {
  return excludes(Address, {Space::Null, Space::Unset});
}

Warning &&explain(Warning &&Found, const Target &Absent) {
  const engine::Remarks &Noted = Absent.Now->Noted;
  if (!Noted.MissedAllocation.Where)
    return Found.advise("allocate the memory first");
  return Found
      .note(Noted.MissedAllocation, quoted(Noted.MissedAllocator) +
                                        " sets only a copy of the pointer here")
      .advise("pass the pointer by reference to the function that allocates, "
              "or return it");
}

class UnallocatedPointer : public Rule {
  Verdict check(const Access &Event, const Context &C) const override {
    const Pointer &Address = Event.Through.Address;
    const Target *T = Address.absent();
    if (Event.ReceivesAllocation) {
      if (!T)
        return isAllocated(Address);
      // `&table[i]` has its `&`, and lacks the table.
      const bool IsElement =
          Event.IsPointerToPointer || T->Offset->exactValue() != 0;
      return Warning(placeOf(Event.At, Event.Through),
                     formatv("{0} is to store its result through {1}",
                             actorOf(Event), stateOf(*T)))
          .trace(Address, *T, Event.At)
          .advise(IsElement ? "allocate the table or the object that is to "
                              "hold the pointer first"
                            : "pass the address of the pointer, with '&'")
          .repair(!IsElement && isOwnPointer(*T, Event.At)
                      ? Repair::AddAddressOf
                      : Repair::None,
                  Event.Through.Where);
    }
    // Optional arguments are often null, and tested in ways that we cannot
    // follow.
    if (Event.By != Side::Device ||
        (Event.NullAllowed && Event.At.side() == Side::Host && !Event.Type))
      return {};
    if (Event.NullAllowed && (!T || T->Memory == Space::Null))
      return excludes(Address, {Space::Unset});
    if (!T || !C.Known.isUnconditional() || C.Known.mayBeOptional(*T))
      return isAllocated(Address);
    return explain(Warning(handOverOf(Event.At, Event.Through, *T),
                           formatv("{0} dereferences {1}{2}", actorOf(Event),
                                   stateOf(*T), routeOf(Event.At, *T)))
                       .trace(Address, *T, Event.At)
                       .accessed(Event),
                   *T);
  }

  Verdict check(const Release &Event, const Context &C) const override {
    if (Release::isPlain(Event.As))
      return {};
    const Pointer &Given = Event.Given.Address;
    const Target *T = Given.absent();
    if (!T || !C.Known.isUnconditional() ||
        llvm::any_of(Given.Targets, [](const Target &Next) {
          return Next.Memory != Space::Unset;
        }))
      return excludes(Given, {Space::Unset});
    return Warning(placeOf(Event.At, Event.Given),
                   formatv("{0} is given {1}", quoted(Event.Api), stateOf(*T)))
        .trace(Given, *T, Event.At)
        .advise("initialise the pointer to null, which is safe to release");
  }

  Verdict check(const Transfer &Event, const Context &C) const override {
    if (Event.NullAllowed)
      return {};
    Verdict Result;
    for (const Transfer::End &End : Event.Ends) {
      if (const Target *T = End.Address.absent();
          T && End.Bytes && C.Known.mayBePositive(End.Bytes) &&
          C.Known.isUnconditional() && !C.Known.mayBeOptional(*T))
        return explain(Warning(placeOf(Event.At, End),
                               formatv("the {0} of '{1}' is {2}",
                                       End.Writes ? "destination" : "source",
                                       Event.Api, stateOf(*T)))
                           .trace(End.Address, *T, Event.At),
                       *T);
      Result &= isAllocated(End.Address);
    }
    return Result;
  }
};

} // namespace

std::unique_ptr<Rule> createUnallocatedPointer() {
  return std::make_unique<UnallocatedPointer>();
}

} // namespace cuptr::rules
