// Applies a model's row to a call.
#include "checker/engine/library/LibraryCall.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

const Poly *LibraryCall::context() {
  const Poly *&Current = S.World.Process.Context;
  // The runtime's users seldom have another context than a primary one.
  if (!Current && Callee.name().starts_with("cu") &&
      !Callee.name().starts_with("cuda"))
    return newHandle()->only();
  if (!Current)
    Current = Make.Math.unknown(Range::from(1));
  return Current;
}

const Value *LibraryCall::allocate(const Allocation *How, Space Memory,
                                   const Poly *Bytes, StringRef Name,
                                   const Poly *Owner, const Value *Sizes) {
  if (!Owner && How && !How->Pooled && Memory >= Space::Pinned &&
      Memory <= Space::Device)
    Owner = context();
  if (Memory == Space::Pageable && Ongoing.side() == Side::Device)
    Memory = How && How->ReleasedBy.empty() ? Space::Unknown : Space::Device;
  const bool Zeroed = How && How->Zeroed;
  const Region *R =
      Make.newRegion({.Kind = Region::Allocated,
                      .Memory = Memory,
                      .Owner = Ongoing.side(),
                      // Memory that is mapped or imported has contents.
                      .Starts = Zeroed               ? Region::Zero
                                : !How || How->Bytes ? Region::Unset
                                                     : Region::Unknown,
                      .Size = Bytes,
                      .Sizes = Sizes,
                      .Name = Name,
                      .Origin = site(),
                      .Allocator = How,
                      .CreatedWhen = S.Path,
                      .Context = Owner},
                     How ? How->Align : 16);
  R->Address->Why = Memory == Space::Unknown || R->Starts == Region::Unknown
                        ? unmodelled()
                        : nullptr;
  Ongoing.Blocks.noteAllocation(S, *R);
  const Value *Address = Make.addressOf(R);
  if (IsQueued)
    Ongoing.Touches.note(S, {Mem.resolve(S, Address), Details.Where},
                         {.At = site(), .Api = Name, .Does = Touch::Allocate});
  return Address;
}

void LibraryCall::applyAllocation(const Allocation &Effect) {
  const std::optional<Actual> Asked = evaluate(Effect.Bytes);
  const Value *Sizes = Asked && !Asked->Held->isOpaque() && !Effect.Pitch
                           ? Asked->Held
                           : nullptr;
  const Poly *Bytes = Asked ? Asked->Held->only() : nullptr;
  if (Effect.Pitch) {
    const int64_t Width =
        Bytes ? std::clamp<int64_t>(Bytes->Bounds.Lo, 1, HighestAddress) : 1;
    const Poly *Pitch = Make.Math.scale(
        Make.Math.unknown(
            Range::from(divideCeilSigned(Width, int64_t{Effect.PitchAlign}))),
        Effect.PitchAlign);
    assign(Effect.Pitch, Make.of(Pitch));
    const Poly *Rows = number(Effect.Rows);
    Bytes = Rows ? Make.Math.apply(Operation::Mul, Pitch, Rows) : nullptr;
  }
  assign(
      Effect.Into,
      allocate(&Effect, Effect.memory(), Bytes, Callee.name(), nullptr, Sizes),
      /*IsAllocation=*/true);
}

void LibraryCall::release(const Actual &Given, StringRef Api, StringRef As) {
  Actual Raw = Given;
  // Thrust's pointers are classes with nothing else in them.
  if (Given.Type.isObject() && Given.Type->Size == 8)
    Raw.Held = Mem.load(S, Given.Held, Scalar::pointer());
  const Release Event{site(), operand(Raw), Api, As};
  // Any test but that for null may say whether an unset pointer was set.
  if (const Target *T = Event.Given.Address.absent();
      T && T->Memory == Space::Unset &&
      !Make.Logic.implies(
          Make.Logic.both(T->Base->CreatedWhen, Make.isTrue(Given.Held)),
          S.Path))
    return;

  Ongoing.Events.noteRelease(Event.Given.Address, As);
  Ongoing.Events.emit(S, Event);
  const Target *Only = Event.Given.Address.single();
  if (IsQueued)
    Ongoing.Touches.note(S, Event.Given,
                         {.At = site(), .Api = Api, .Does = Touch::Release});
  else if (Only && Release::isPlain(As) && Ongoing.side() == Side::Host &&
           !Event.isWrongFor(*Only->Base))
    Ongoing.Order.hostRelease(S, *Only, site(), Api);
  // An unknown pointer may be any block.
  if (!Release::isPlain(As) || Ongoing.side() == Side::Device)
    if (!all_of(Event.Given.Address.Targets, [](const Target &T) {
          return T.isAbsent() || (T.Base && T.Base->Kind == Region::Allocated &&
                                  !T.Base->StandIn && !T.Released &&
                                  T.Offset->exactValue() == 0);
        }))
      Ongoing.Blocks.noteUnseenReleases(S);
  // A wrong release is no leak too. The elements of an array are destroyed
  // unseen.
  if ((Only && Event.isWrongFor(*Only->Base)) ||
      (As == "delete[]" && Given.Type.is(TypeKind::Pointer) &&
       !Given.Type.element()->Trivial))
    Ongoing.Blocks.entrust(S, Raw);
  for (const Target &T : Event.Given.Address.Targets)
    if (T.Base && !T.isAbsent() && !T.Released && T.Offset->exactValue() == 0 &&
        (T.Base->Kind == Region::Allocated ||
         T.Base->Kind == Region::Symbolic) &&
        !Event.isWrongFor(*T.Base))
      Mem.release(S, *T.Base, T.When, site(), Api);
}

void LibraryCall::applyRegistration(const Effects &Part) {
  const std::optional<Actual> Given = evaluate(Part.Register);
  if (!Given)
    return;
  const Poly *Bytes = number(Part.RegisteredBytes);
  const Loss *Why = Make.loss(Cause::MaybeRegistered);
  for (const Target &T : operand(*Given).Address.Targets) {
    const bool IsExact =
        T.Base && !T.Base->StandIn && T.Base->Kind != Region::Symbolic;
    if (!IsExact) {
      S.World.Process.RegisteredBelow = Make.regionCount();
      S.World.Process.WhyRegistered = Why;
    }
    if (!T.Base)
      continue;
    const bool IsFirst =
        !Make.Logic.overlap(S.statusOf(*T.Base).Registered.Maybe, S.Path);
    Mem.mayRegister(S, *T.Base, T.When, Why);
    Registration &Now = Mem.change(S, *T.Base).Registered;
    Now.Surely = Make.Logic.either(Now.Surely, T.When);
    Now.InParts |= T.Offset->exactValue() != 0;
    if (IsExact && IsFirst && T.Base->Memory == Space::Pageable)
      Now.Only = {context(), T.Offset,
                  Bytes ? Make.Math.add(T.Offset, Bytes) : nullptr};
  }
}

void LibraryCall::applyUnregistration(const Formula &Memory) {
  const std::optional<Actual> Given = evaluate(Memory);
  if (!Given)
    return;
  const Operand Start = operand(*Given);
  // Memory that CUDA allocated was never registered.
  if (Start.Address.bad([](const Target &T) {
        return T.Base->Allocator && T.Memory > Space::Pageable;
      }))
    return Ongoing.Events.emit(
        S, Release{site(), Start, Callee.name(), Callee.name()});
  Guards &Logic = Make.Logic;
  for (const Target &T : Start.Address.Targets) {
    if (!T.Base)
      continue;
    Registration &Now = Mem.change(S, *T.Base).Registered;
    Now.Surely = Logic.both(Now.Surely, Logic.negate(T.When));
    // Another part may stay registered, unless this call's was the only one.
    if (!T.Base->StandIn &&
        (Now.Only.Context ? T.Offset == Now.Only.Begin
                          : T.Offset->exactValue() == 0 && !Now.InParts))
      Now.Maybe = Logic.both(Now.Maybe, Logic.negate(T.When));
    Now.Only = {};
  }
}

void LibraryCall::applyInspection(const Formula &Memory) {
  const std::optional<Actual> Given = evaluate(Memory);
  if (!Given)
    return;
  auto Inspect = [&](const Region &R) {
    Status &Now = Mem.change(S, R);
    Now.Registered.Inspected = true;
    // The answer also tells whether the memory is still there.
    Now.Life = {};
  };
  Given->Held->forEachRegion([&](const Region &R) {
    if (!R.isAbsent())
      Inspect(R);
    for (const Region *Member : R.Members)
      Inspect(*Member);
  });
}

const Value *LibraryCall::newHandle(Region Description) {
  Description.Kind = Region::Handle;
  Description.Origin = site();
  Description.CreatedWhen = S.Path;
  return Make.addressOf(Make.newRegion(Description));
}

const Value *LibraryCall::createInto(StringRef Parameter,
                                     const Region &Description) {
  const std::optional<Actual> Into = argument(Parameter);
  if (!Into)
    return nullptr;
  const Value *Handle = newHandle(Description);
  Mem.store(S, Into->Held, Handle, Scalar::pointer());
  return Handle;
}

void LibraryCall::applyChanges(const Effects &Part) {
  if (Part.Symbol)
    symbol(*Part.Symbol);
  if (Part.Copy)
    copy(*Part.Copy);
  if (Part.Fill)
    fill(*Part.Fill);
  if (Part.Launch)
    launch(*Part.Launch);
  if (std::optional<Actual> Given =
          Part.Release ? evaluate(Part.Release->Pointer) : std::nullopt)
    release(*Given, Callee.name(),
            Part.Release->As.empty() ? Callee.name()
                                     : StringRef(Part.Release->As));
  if (Part.Allocate)
    applyAllocation(*Part.Allocate);
  applyRegistration(Part);
  applyUnregistration(Part.Unregister);
  if (Part.CreateHandle)
    assign(Part.CreateHandle, newHandle({.Starts = Region::Zero}));
  if (Part.CreateStream)
    createLane(*Part.CreateStream, /*IsEvent=*/false);
  if (Part.CreateEvent)
    createLane(*Part.CreateEvent, /*IsEvent=*/true);
  for (const Effects::AssignEffect &Next : Part.Assign)
    if (const std::optional<Actual> Given = evaluate(Next.Value))
      assign(Next.Into, Given->Held);
  if (Part.SetPointerMode) {
    const std::optional<Actual> Handle = evaluate(Part.SetPointerMode->Handle),
                                Mode = evaluate(Part.SetPointerMode->Device);
    if (Handle && Mode)
      Mem.store(S, Handle->Held, Mode->Held, {TypeKind::Int, 4});
  }
  for (const Formula &Pointer : Part.Inspects)
    applyInspection(Pointer);
  for (const Formula &Pointer : Part.Keeps)
    if (std::optional<Actual> Given = evaluate(Pointer)) {
      // Assembly writes through an address whatever its type was.
      if (Ongoing.side() == Side::Device && Given->Uncast)
        Given->Type = Given->Uncast;
      Ongoing.Unseen.handOver(S, *Given);
    }
  for (const Formula &Pointer : Part.Ignores)
    evaluate(Pointer);
}

void LibraryCall::applyCase(const Case &Next, bool Accesses) {
  if (Next.If ? holds(Next.If) : !holds(Next.Unless)) {
    if (Accesses)
      applyAccesses(Next);
    return applyChanges(Next);
  }
  // A condition that is not known to hold may hold all the same.
  if (Next.If)
    for (const Formula &Pointer :
         concat<const Formula>(Next.Writes, Next.DeviceWrites, Next.AnyWrites))
      if (const std::optional<Actual> Given = evaluate(Pointer))
        Mem.forget(S, operand(*Given).Address, Given->Extent);
}

bool LibraryCall::passesOnlyIf(bool Surely) {
  const std::optional<Actual> Given = evaluate(Row.OnlyIf);
  if (!Given)
    return true;
  if (!Given->Held->holdsPointer())
    return Make.Logic.implies(S.Path, Make.isTrue(Given->Held));
  return operand(*Given).Address.bad([&](const Target &T) {
    return T.Base->Kind != Region::Symbolic ||
           (!Surely && T.Base->Inferred && T.Memory != Space::Unknown);
  });
}

const Value *LibraryCall::run() {
  // A handler may switch recording on or off, so this restores only its own
  // change.
  std::optional<SaveAndRestore<bool>> Deferred;
  if (Row.Deferred)
    Deferred.emplace(S.World.Process.Recording, true);
  const bool Accesses = passesOnlyIf();
  for (const Case &Next : Row.Cases)
    applyCase(Next, Accesses);
  if (Accesses)
    applyAccesses(Row);
  applyChanges(Row);
  if (Row.Run)
    Row.Run(*this);
  if (std::optional<Actual> Given =
          Row.Returns.is("unknown") ? std::nullopt : evaluate(Row.Returns))
    Result = Given->Held;

  for (auto [Position, Given] : enumerate(Arguments))
    if (!Named[Position] && Given.Held->holdsPointer())
      Mem.forgetReachable(S, Given.Held, Given.Extent,
                          !Given.Type.is(TypeKind::Pointer) ||
                              Given.Type->ConstPointee,
                          unmodelled());
  if (Result)
    return Result;
  if (!Row.Returns && Details.ResultType &&
      Ongoing.Whole.Library.isStatusType(Details.ResultType->Tag))
    return Make.constant(0);
  return Ongoing.Unseen.unknownResult(
      S, Details,
      Details.ResultAddress || Details.ResultType.is(TypeKind::Pointer)
          ? unmodelled()
          : nullptr);
}

} // namespace cuptr::engine
