#include "checker/engine/base/Budgets.h"
#include "checker/engine/exec/Run.h"

using namespace llvm;

namespace cuptr::engine {

Touch touchOf(const Access &Event, Algebra &Math) {
  const Poly *Bytes = Event.Bytes ? Event.Bytes : Math.constant(1);
  return {.At = Event.At,
          .Where = Event.Through.Where,
          .Api = Event.Api,
          .Type = Event.Type,
          .Does = Event.Atomic   ? Touch::Atomic
                  : Event.Writes ? Touch::Write
                  : Event.Copies ? Touch::Copy
                                 : Touch::Read,
          .Align = Event.Align,
          .IsVolatile = Event.Volatile,
          .Bytes = Bytes,
          .Solid = Bytes};
}

Touch Footprints::describe(const State &S, const Target &T, Touch Use) const {
  const Launches::Grid *Threads = Ongoing.Kernels.running();
  Use.Of = T;
  Use.Loops = Ongoing.Loops.Widened;
  Use.Given = Threads ? Threads->Given : Ongoing.Loops.given(S.Path);
  Use.GivenAtFirst = Ongoing.Loops.AtFirst ? Ongoing.Loops.AtFirst : Use.Given;
  if (Threads) {
    Use.Axes = Threads->Axes;
    Use.Results = Threads->Results;
  }
  return Use;
}

/// Whether the touch is of the thread's own variable, and plainly inside it.
static bool isPrivate(const Target &T, const Poly *Bytes) {
  return T.Base->Memory == Space::Local && Bytes && T.Base->Size &&
         T.Offset->Bounds.Lo >= 0 &&
         (T.Offset->Bounds + Bytes->Bounds).Hi <= T.Base->Size->Bounds.Lo;
}

bool Footprints::repeats(const Touch &Use) const {
  const size_t Searched = std::min(Log.size(), budget::RecentTouches);
  return !Use.Axes.empty() &&
         any_of(since(Log.size() - Searched), [&](const Touch &Earlier) {
           return Earlier.Of.Address == Use.Of.Address &&
                  Earlier.Of.When == Use.Of.When &&
                  Earlier.Bytes == Use.Bytes && Earlier.Does == Use.Does &&
                  Earlier.Axes.data() == Use.Axes.data();
         });
}

void Footprints::note(const State &S, const Operand &Through,
                      const Touch &Use) {
  constexpr SpaceSet OfCuda{Space::Pinned, Space::Managed, Space::Device,
                            Space::Shared, Space::Local,   Space::Constant};
  for (const Target &T : Through.Address.Targets) {
    if (T.isAbsent() || (T.Base && isPrivate(T, Use.Bytes)))
      continue;
    if (!T.Base || T.Base->Kind == Region::Symbolic || T.Base->StandIn ||
        T.MayBeReleased) {
      // Its verdict is known already, and matters only to a dump.
      if (Ongoing.Options.EveryAccess)
        Ongoing.Events.emit(S, Reach{Use.At, describe(S, T, Use)});
    } else if (T.Kinds.isWithin(OfCuda)) {
      Touch Next = describe(S, T, Use);
      Next.Where = Through.Where;
      if (!repeats(Next))
        Log.push_back(Next);
    }
  }
}

void Footprints::note(const State &S, const Access &Event) {
  if (Event.Bytes)
    note(S, Event.Through, touchOf(Event, Ongoing.Make.Math));
}

const Value *Footprints::noteResult(const Value *Result, TypeRef Type) {
  Launches::Grid *Threads = Ongoing.Kernels.running();
  const Poly *Number = Result->only();
  if (Threads && Number && Number->Bounds.Hi > INT32_MAX && Type->Signed &&
      Type->Size == 4 && Threads->ResultCount < budget::NarrowResults &&
      any_of(
          Number->Terms,
          [](const Term &T) {
            return T.Sym->Kind == Atom::Index || T.Sym->Kind == Atom::Derived;
          })) {
    ++Threads->ResultCount;
    Threads->Results = Ongoing.Make.keep(Narrow{Number, Threads->Results});
  }
  return Result;
}

void Footprints::emitReaches() {
  size_t Left = budget::JudgedTouches;
  // The host's copies are judged as transfers.
  for (const Touch &Use : Log)
    if (Use.Bytes && !Use.IsTransfer && Left) {
      Left -= Use.Of.Base->Sizes != nullptr;
      Ongoing.Events.emit(State{Use.Of.When}, Reach{Use.At, Use});
    }
}

} // namespace cuptr::engine
