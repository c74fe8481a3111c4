// Devices and contexts, and the memory that ends with them.
#include "checker/engine/library/handlers/Handlers.h"

using namespace llvm;

namespace cuptr::engine::handlers {

static const Poly *numberNamed(LibraryCall &C, StringRef Parameter) {
  const std::optional<Actual> Given = C.argument(Parameter);
  return Given ? Given->Held->only() : nullptr;
}

/// The primary context of the device that the call names, or null.
static const Poly *primaryOfDevice(LibraryCall &C) {
  const Poly *Device = numberNamed(C, "device");
  return Device ? C.Make.Math.add(Device, 1) : nullptr;
}

static void yield(LibraryCall &C, StringRef Parameter, const Poly *Known) {
  C.assign(Formula::pointee(Parameter),
           Known ? C.Make.of(Known) : Values::opaque());
}

/// Releases and unregisters what belongs to a context or a module.
static void endOwner(LibraryCall &C, const Poly *Owner) {
  if (!Owner)
    return;
  Guards &Logic = C.Make.Logic;
  for (const Region *R : C.Make.regions()) {
    const Status &Now = C.S.statusOf(*R);
    if (Now.Registered.Only.Context == Owner)
      C.Mem.change(C.S, *R).Registered = {.Inspected =
                                              Now.Registered.Inspected};
    else if (R->Context == Owner && Logic.overlap(C.S.Path, R->CreatedWhen) &&
             !Logic.implies(C.S.Path, Now.Life.ReleasedWhen))
      C.Mem.release(C.S, *R, C.S.Path, C.site(), C.Callee.name());
  }
}

void selectDevice(LibraryCall &C) {
  // The call succeeds, so the number is not one that stands for the CPU.
  if (const std::optional<Actual> Device = C.argument("device")) {
    Guards &Logic = C.Make.Logic;
    const Guard Negative =
        C.Make.test(Device->Held, C.Make.constant(0),
                    [&](const Poly *Number, const Poly *) {
                      return Logic.isAtMostZero(C.Make.Math.add(Number, 1));
                    });
    if (const Guard Valid = Logic.both(C.S.Path, Logic.negate(Negative));
        Valid != Never && !Device->Held->isOpaque())
      C.S.Path = Valid;
  }
  C.S.World.Process.Context = primaryOfDevice(C);
}

void currentDevice(LibraryCall &C) {
  const Poly *Current = C.context();
  yield(C, "device", Current->base() ? nullptr : C.Make.Math.add(Current, -1));
}

/// A context that the program created is spared.
void resetDevice(LibraryCall &C) {
  const Poly *Context =
      C.argument("device") ? primaryOfDevice(C) : C.S.World.Process.Context;
  if (Context && !Context->base())
    endOwner(C, Context);
  C.Ongoing.Blocks.noteUnseenReleases(C.S);
}

static void push(LibraryCall &C, const Poly *Context) {
  Runtime &Process = C.S.World.Process;
  Process.Previous = std::exchange(Process.Context, Context);
}

static void pop(LibraryCall &C) {
  Runtime &Process = C.S.World.Process;
  Process.Context = std::exchange(Process.Previous, nullptr);
}

void createContext(LibraryCall &C) {
  const Poly *Context = C.newHandle()->only();
  yield(C, "context", Context);
  push(C, Context);
}

void primaryContext(LibraryCall &C) { yield(C, "context", primaryOfDevice(C)); }

/// A device may be selected while no context is current yet, so nothing is said
/// of whether the answer is null.
void currentContext(LibraryCall &C) {
  const Poly *Current = C.S.World.Process.Context;
  yield(C, "context", Current && Current->base() ? Current : nullptr);
}

void selectContext(LibraryCall &C) {
  C.S.World.Process.Context = numberNamed(C, "context");
}

void pushContext(LibraryCall &C) { push(C, numberNamed(C, "context")); }

void popContext(LibraryCall &C) {
  currentContext(C);
  pop(C);
}

void destroyContext(LibraryCall &C) {
  const Poly *Context = numberNamed(C, "context");
  endOwner(C, Context);
  C.Ongoing.Blocks.noteUnseenReleases(C.S);
  if (Context && Context == C.S.World.Process.Context)
    pop(C);
  else
    C.S.World.Process.forgetContext();
}

void unloadModule(LibraryCall &C) { endOwner(C, numberNamed(C, "module")); }

} // namespace cuptr::engine::handlers
