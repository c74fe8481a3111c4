#include "checker/engine/exec/Run.h"

using namespace llvm;

namespace cuptr::engine {

Emitter::Identity Emitter::doubtfulIdentity(const Target &T) {
  // Where a tag tells the kind, uses as another kind are no surprise.
  if (!T.Base || (T.Base->Inferred && T.Base->Inferred->Tag))
    return {};
  // Each load of a member may give a region of its own.
  if (const Step *Load = T.Base->Inferred ? inferenceOf(T) : nullptr)
    return {Load->Name.empty() ? static_cast<const void *>(T.Base)
                               : Load->Name.data(),
            Load->At.Stack};
  const Loss *Lost = T.Now->Lost.Why;
  return T.Base->Allocator && Lost && Lost->Why == Cause::UnmodelledLibrary
             ? Identity(T.Base, nullptr)
             : Identity();
}

bool Emitter::isUsedOtherwise(const Target &T) const {
  for (const auto *Noted : {&DoubtfulAccesses, &DoubtfulReleases})
    if (const auto All = Noted->find(doubtfulIdentity(T)); All != Noted->end())
      for (const auto &[Need, When] : All->second)
        if (When == T.When && any_of(All->second, [&](const auto &Other) {
              return Other.first != Need && !mayCoincide(Other.second, When);
            }))
          return true;
  return false;
}

void Emitter::noteUse(const Pointer &Used, Side Needs) {
  for (const Target &T : Used.Targets)
    if (const Identity Which = doubtfulIdentity(T); Which.first)
      DoubtfulAccesses[Which].insert(
          {Needs == Side::Host ? "host" : "device", T.When});
}

void Emitter::noteRelease(const Pointer &Released, StringRef As) {
  for (const Target &T : Released.Targets)
    if (const Identity Which = doubtfulIdentity(T); Which.first)
      DoubtfulReleases[Which].insert({As, T.When});
}

void Emitter::noteWrite(State &S, const Pointer &Written) {
  for (const Target &T : Written.Targets)
    if (T.Memory == Space::Shadow)
      Ongoing.Mem.escape(S, *Ongoing.Variables.storageOf(*T.Base->Declared),
                         nullptr);
}

/// The one registered part of T's region, if there can be no other.
static const Registration::Detail *registeredPart(const State &S,
                                                  const Target &T) {
  return T.Base && T.Now->Registered.Only.End && !T.isInterior() &&
                 T.Base->Id >= S.World.Process.RegisteredBelow
             ? &T.Now->Registered.Only
             : nullptr;
}

bool Emitter::missesRegistration(const State &S, const Target &T) const {
  const Registration::Detail *Part = registeredPart(S, T);
  if (!Part)
    return false;
  Guards &Logic = Ongoing.Make.Logic;
  Algebra &Math = Ongoing.Make.Math;
  const Guard Outside = Logic.either(
      Logic.isAtMostZero(Math.add(Math.subtract(T.Offset, Part->Begin), 1)),
      Logic.isAtMostZero(Math.subtract(Part->End, T.Offset)));
  if (Logic.implies(T.When, Outside))
    return true;
  // Indices that nothing keeps within the allocation are not really known.
  if (!Ongoing.Kernels.running() || !fits(T, Math.constant(1)))
    return false;
  // The kernel's own guard lets it reach the end of an allocation that is
  // several times as large as the part, as when elements were counted.
  const Poly *Size = T.size(), *End = Part->End;
  const int64_t Times = Size->isConstant() || End->isConstant()
                            ? 0
                            : Size->Terms[0].Factor / End->Terms[0].Factor;
  if (Times > 1 && Math.scale(End, Times) == Size &&
      any_of(T.Offset->Terms,
             [](const Term &Next) { return Next.Sym->Kind == Atom::Index; }))
    return Logic.overlap(T.When, Outside);
  return isTakenBySomeThread(Logic.both(T.When, Outside));
}

bool Emitter::leavesRegistration(const State &S, const Target &T,
                                 const Poly *Bytes) const {
  const Registration::Detail *Part = registeredPart(S, T);
  if (!Part || T.Kinds.only() != Space::Pinned)
    return false;
  Algebra &Math = Ongoing.Make.Math;
  if (T.Offset != Part->Begin &&
      (Math.subtract(T.Offset, Part->Begin)->Bounds.Lo < 0 ||
       Math.subtract(Part->End, T.Offset)->Bounds.Lo <= 0))
    return false;
  Region Registered = *T.Base;
  Registered.Size = Part->End;
  Target Within = T;
  Within.Base = &Registered;
  return overflow(Within, Bytes).has_value();
}

void Emitter::access(State &S, const Access &Event) {
  const Pointer &Address = Event.Through.Address;
  noteUse(Address, Event.By);
  if (Event.Writes)
    noteWrite(S, Address);
  if (Event.By == Side::Host) {
    Ongoing.Order.hostAccess(S, Event);
    Ongoing.Unwritten.hostAccess(S, Event);
  } else {
    Ongoing.Touches.note(S, Event);
    if (Event.Writes)
      Ongoing.Unwritten.noteDeviceWrite(S, Address);
  }
  if (Event.By == Side::Device && Address.Targets.size() == 1 &&
      missesRegistration(S, Address.Targets[0])) {
    Access Outside = Event;
    Outside.OutsideRegistration = true;
    Target &T = Outside.Through.Address.Targets[0];
    T.Memory = Space::Pageable;
    T.Kinds = {Space::Pageable};
    return emit(S, Outside);
  }

  // Where the thread index picks the pointer, some thread takes each one.
  if (Ongoing.Kernels.running() && Address.Targets.size() > 1)
    for (const Target &T : Address.Targets)
      if ((T.Memory == Space::Pageable || T.Memory == Space::Shadow) &&
          isTakenBySomeThread(T.When)) {
        Access Certain = Event;
        Certain.Through.Address.Targets.assign(1, T);
        return emit(S, Certain);
      }
  if (Event.By == Side::Device || Ongoing.Options.EveryAccess ||
      any_of(Address.Targets, [](const Target &T) {
        return T.Released || T.Memory > Space::Managed;
      }))
    emit(S, Event);
}

} // namespace cuptr::engine
