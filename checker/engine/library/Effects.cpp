// Applies a model's row to a call.
#include "checker/engine/library/LibraryCall.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

constexpr Scalar PointerMode{TypeKind::Int, 4};

void LibraryCall::touch(const Actual &Given, Access How) {
  // An iterator of class type is none of our business.
  if (!Given.Type.is(TypeKind::Pointer)) {
    if (Given.Type.isObject())
      Mem.forgetReachable(S, Given.Held, Given.Extent, /*ReadOnly=*/true);
    return;
  }
  const TypeRef Pointee = Given.Type.element();
  How.At = site();
  How.Through = operand(Given);
  How.Api = Callee.name();
  How.Type = Pointee;
  // What a library does with an array is its own affair; an intrinsic is one
  // access.
  if (Ongoing.side() == Side::Device)
    How.Align = std::min(Pointee->Align, 16U);
  Ongoing.Events.access(S, How);
  if (How.Writes)
    Mem.forget(S, How.Through.Address,
               How.Atomic && Pointee->Size ? static_cast<int64_t>(Pointee->Size)
                                           : Given.Extent);
}

const Value *LibraryCall::allocate(const Allocation *How, Space Memory,
                                   const Poly *Bytes, StringRef Name) {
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
                      .Name = Name,
                      .Origin = site(),
                      .Allocator = How,
                      .CreatedWhen = S.Path},
                     How ? How->Align : 16);
  R->Address->Why = Memory == Space::Unknown || R->Starts == Region::Unknown
                        ? unmodelled()
                        : nullptr;
  return Make.addressOf(R);
}

void LibraryCall::applyAllocation(const Allocation &Effect) {
  const Poly *Bytes = number(Effect.Bytes);
  if (Effect.Pitch) {
    const Poly *Pitch = Make.Math.scale(Make.Math.unknown(Range::from(1)), 16);
    assign(Effect.Pitch, Make.of(Pitch));
    const Poly *Rows = number(Effect.Rows);
    Bytes = Rows ? Make.Math.apply(Operation::Mul, Pitch, Rows) : nullptr;
  }
  assign(Effect.Into, allocate(&Effect, Effect.Memory, Bytes, Callee.name()),
         /*IsAllocation=*/true);
}

void LibraryCall::release(const Actual &Given, StringRef Api, StringRef As) {
  const Release Event{site(), operand(Given), Api, As};
  Ongoing.Events.noteUse(S, Event.Given.Address);
  Ongoing.Events.emit(S, Event);
  for (const Target &T : Event.Given.Address.Targets)
    if (T.Base && !T.isAbsent() && !T.Released && T.Offset->exactValue() == 0 &&
        (T.Base->Kind == Region::Allocated ||
         T.Base->Kind == Region::Symbolic) &&
        !Event.isWrongFor(*T.Base))
      Mem.release(S, *T.Base, T.When, site(), Api);
}

void LibraryCall::applyRegistration(const Formula &Memory, bool Registers) {
  const std::optional<Actual> Given = evaluate(Memory);
  if (!Given)
    return;
  Guards &Logic = Make.Logic;
  const Loss *Why = Make.loss(Cause::MaybeRegistered);
  for (const Target &T : operand(*Given).Address.Targets) {
    const bool IsExact =
        T.Base && !T.Base->StandIn && T.Base->Kind != Region::Symbolic;
    if (Registers && !IsExact)
      S.World.Process.join(
          {.RegisteredBelow = Make.regionCount(), .WhyRegistered = Why});
    if (!T.Base)
      continue;
    if (Registers)
      Mem.mayRegister(S, *T.Base, T.When, Why);
    Registration &Now = Mem.change(S, *T.Base).Registered;
    if (Registers) {
      Now.Surely = Logic.either(Now.Surely, T.When);
    } else {
      Now.Surely = Logic.both(Now.Surely, Logic.negate(T.When));
      if (!T.Base->StandIn && T.Offset->exactValue() == 0)
        Now.Maybe = Logic.both(Now.Maybe, Logic.negate(T.When));
    }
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

void LibraryCall::applyScalars(const Model::ScalarsEffect &Effect) {
  const std::optional<Actual> Handle = evaluate(Effect.Handle);
  if (!Handle)
    return;
  const Pointer Object = operand(*Handle).Address;
  const std::optional<int64_t> Mode =
      Object.single() && Object.single()->Base->Kind == Region::Handle
          ? Make.restrict(Mem.load(S, Object, PointerMode), S.Path)
                ->exactValue()
          : std::nullopt;
  for (const bool Writes : {false, true})
    for (const Formula &Scalar : Writes ? Effect.Writes : Effect.Reads) {
      const std::optional<Actual> Given = evaluate(Scalar);
      if (Given && Mode)
        touch(*Given, {.By = *Mode ? Side::Device : Side::Host,
                       .Writes = Writes,
                       .NullAllowed = true,
                       .ByPointerMode = true});
      else if (Given && Writes)
        Mem.forget(S, operand(*Given).Address, Given->Extent);
    }
}

void LibraryCall::applyAccesses() {
  auto Each = [&](const Formulas &List, const Access &How) {
    for (const Formula &Pointer : List)
      if (std::optional<Actual> Given = evaluate(Pointer))
        touch(*Given, How);
  };
  const bool Optional = Ongoing.side() == Side::Host;
  Each(Row.Reads, {.By = Ongoing.side(), .NullAllowed = Optional});
  Each(Row.Writes,
       {.By = Ongoing.side(), .Writes = true, .NullAllowed = Optional});
  Each(Row.Atomic, {.By = Ongoing.side(), .Writes = true, .Atomic = true});
  Each(Row.DeviceReads, {.By = Side::Device, .NullAllowed = true});
  Each(Row.DeviceWrites,
       {.By = Side::Device, .Writes = true, .NullAllowed = true});
  Each(Row.DeviceTables, {.By = Side::Device, .NullAllowed = true});
  for (const Formula &Table : Row.DeviceTables)
    if (std::optional<Actual> Given = evaluate(Table);
        Given && Given->Type.is(TypeKind::Pointer)) {
      const Value *First = Mem.load(S, Given->Held, Scalar::pointer());
      touch({First, Given->Type.element(), Given->Where},
            {.By = Side::Device, .NullAllowed = true});
    }
  if (Row.Scalars)
    applyScalars(*Row.Scalars);
}

const Value *LibraryCall::run() {
  // A handler may switch recording on or off, so this restores only its own
  // change.
  std::optional<SaveAndRestore<bool>> Deferred;
  if (Row.Deferred)
    Deferred.emplace(S.World.Process.Recording, true);
  const std::optional<Actual> Condition = evaluate(Row.OnlyIf);
  if (!Condition ||
      (Condition->Held->holdsPointer()
           ? operand(*Condition).Address.bad([](const Target &T) {
               return T.Base->Kind != Region::Symbolic ||
                      (T.Base->Inferred && T.Memory != Space::Unknown);
             }) != nullptr
           : Make.Logic.implies(S.Path, Make.isTrue(Condition->Held))))
    applyAccesses();
  if (Row.Symbol)
    symbol(*Row.Symbol);
  if (Row.Copy)
    copy(*Row.Copy);
  if (Row.Fill)
    fill(*Row.Fill);
  if (Row.Launch)
    launch(*Row.Launch);
  if (std::optional<Actual> Given =
          Row.Release ? evaluate(Row.Release->Pointer) : std::nullopt)
    release(*Given, Callee.name(),
            Row.Release->As.empty() ? Callee.name()
                                    : StringRef(Row.Release->As));
  if (Row.Allocate)
    applyAllocation(*Row.Allocate);
  applyRegistration(Row.Register, true);
  applyRegistration(Row.Unregister, false);
  if (std::optional<Actual> Given =
          Row.Assign ? evaluate(Row.Assign->Value) : std::nullopt)
    assign(Row.Assign->Into, Given->Held);
  if (Row.CreateHandle)
    assign(Row.CreateHandle, newHandle({.Starts = Region::Zero}));
  if (Row.SetPointerMode) {
    const std::optional<Actual> Handle = evaluate(Row.SetPointerMode->Handle);
    if (const std::optional<Actual> Mode = evaluate(Row.SetPointerMode->Device);
        Handle && Mode)
      Mem.store(S, Handle->Held, Mode->Held, PointerMode);
  }
  for (const Formula &Pointer : Row.Inspects)
    applyInspection(Pointer);
  for (const Formula &Pointer : Row.Keeps)
    if (std::optional<Actual> Given = evaluate(Pointer))
      Ongoing.Unseen.handOver(S, *Given);
  for (const Formula &Pointer : Row.Ignores)
    evaluate(Pointer);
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
