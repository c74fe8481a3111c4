// A copy or memset larger than its source or destination.
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

std::string describe(const engine::Overflow &Found, llvm::StringRef Verb,
                     llvm::StringRef Operand) {
  if (Found.Bytes && Found.Available)
    return formatv("{0} {1} bytes, but its {2} has {3}", Verb, *Found.Bytes,
                   Operand, std::max<int64_t>(*Found.Available, 0));
  if (Found.Excess)
    return formatv("{0} {1} bytes more than its {2} has", Verb, *Found.Excess,
                   Operand);
  if (Found.Factor)
    return formatv("{0} {1} times as many bytes as its {2} has", Verb,
                   *Found.Factor, Operand);
  return formatv("{0} more bytes than its {1} has", Verb, Operand);
}

class CopyOverflow : public Rule {
  Verdict check(const Transfer &Event, const Context &C) const override {
    Verdict Result;
    for (const Transfer::End &End : Event.Ends) {
      const Target *T = End.Address.bad([&](const Target &Next) {
        return !Next.Released && C.Known.overflow(Next, End.Bytes);
      });
      if (End.RowsOverlap)
        return Warning(placeOf(Event.At, End),
                       formatv("the rows of '{0}' are wider than the pitch of "
                               "its {1}",
                               Event.Api,
                               End.Writes ? "destination" : "source"))
            .advise("give both the width and the pitch in bytes");
      if (!T && End.LeavesRegistration) {
        T = End.Address.bad([](const Target &) { return true; });
        return Warning(placeOf(Event.At, End),
                       formatv("'{0}' runs past the registered part of {1}",
                               Event.Api, rules::describe(*T->Base)))
            .trace(End.Address, *T, Event.At)
            .advise("register all of it; 'cudaHostRegister' counts bytes");
      }
      if (!T) {
        Result &= eachAllocation(End.Address, [&](const Target &Next) {
          return C.Known.fits(Next, End.Bytes);
        });
        continue;
      }
      const Region &Memory = *T->Base;
      return Warning(placeOf(Event.At, End),
                     formatv("'{0}' {1}: {2}", Event.Api,
                             describe(*C.Known.overflow(*T, End.Bytes),
                                      End.Writes ? "writes" : "reads",
                                      End.Writes ? "destination" : "source"),
                             rules::describe(Memory)))
          .trace(End.Address, *T, Event.At)
          .advise(Memory.Type.is(ir::TypeKind::Pointer)
                      ? "this is the address of a pointer; for the memory that "
                        "it points to, remove the '&'"
                      : "use the same number of bytes for the allocation and "
                        "the copy");
    }
    return Result;
  }
};

} // namespace

std::unique_ptr<Rule> createCopyOverflow() {
  return std::make_unique<CopyOverflow>();
}

} // namespace cuptr::rules
