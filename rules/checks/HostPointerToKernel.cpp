// Pageable host memory that device code dereferences.
#include "rules/core/Misplaced.h"
#include "rules/core/Rule.h"

namespace cuptr::rules {
namespace {

std::string remedyFor(const Access &Event, const Region &Memory) {
  if (Event.OutsideRegistration)
    return "register all of it; 'cudaHostRegister' counts bytes";
  if (Event.ByPointerMode)
    return "the handle is in device pointer mode; set it to host mode, or pass "
           "a device pointer";
  if (Memory.Kind == Region::Variable || Memory.Kind == Region::Temporary)
    return "pass the value itself, or copy it to memory from 'cudaMalloc'";
  return "copy the data to memory from 'cudaMalloc', or allocate it with "
         "'cudaMallocManaged'";
}

class HostPointerToKernel : public Rule {
  Verdict check(const Access &Event, const Context &C) const override {
    if (Event.By != Side::Device)
      return {};
    if (C.Options.PageableMemoryAccess)
      return Verdict::safe();
    const Target *T = Event.Through.Address.in(Space::Pageable);
    if (!T || C.kernelsMayUsePageableMemory())
      return excludes(Event.Through.Address, {Space::Pageable});
    const char *Verb = Event.At.side() == Side::Host ? "makes the device access"
                       : Event.Writes                ? "writes"
                                                     : "reads";
    return Warning(handOverOf(Event.At, Event.Through, *T),
                   formatv("{0} {1} pageable host memory{2}: {3}{4}",
                           actorOf(Event), Verb, routeOf(Event.At, *T),
                           describe(*T->Base),
                           Event.OutsideRegistration
                               ? ", outside its registered part"
                               : ""))
        .trace(Event.Through.Address, *T, Event.At)
        .accessed(Event)
        .advise(remedyFor(Event, *T->Base));
  }

  Verdict check(const Placement &Event, const Context &C) const override {
    return C.Options.PageableMemoryAccess || C.kernelsMayUsePageableMemory()
               ? Verdict()
               : checkPlacement(Event, Side::Device);
  }
};

} // namespace

std::unique_ptr<Rule> createHostPointerToKernel() {
  return std::make_unique<HostPointerToKernel>();
}

} // namespace cuptr::rules
