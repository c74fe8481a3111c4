#include "rules/core/Claims.h"

#include "rules/core/ClaimBuilder.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace cuptr::engine;

namespace cuptr::rules {

static ValueKind kindOf(ir::TypeKind Kind) {
  switch (Kind) {
  case ir::TypeKind::Bool:
  case ir::TypeKind::Int:
    return ValueKind::Integer;
  case ir::TypeKind::Float:
    return ValueKind::Float;
  case ir::TypeKind::Pointer:
    return ValueKind::Pointer;
  default:
    return ValueKind::Other;
  }
}

/// What these rules say of a pointer does not depend on the event.
static Property::Fact factOf(const Warning &Found) {
  return StringSwitch<Property::Fact>(Found.Result.Rule)
      .Case("cuptr-device-symbol-on-host", Property::InShadow)
      .Case("cuptr-misaligned-cast", Property::Misaligned)
      .Case("cuptr-copy-overflow", Property::Overflows)
      .Case("cuptr-use-after-free", Property::Released)
      .Case("cuptr-address-space", Property::OtherLaunch)
      .Case("cuptr-unallocated-pointer", Found.Traced.Memory == Space::Null
                                             ? Property::Null
                                             : Property::Unset)
      .Cases({"cuptr-host-pointer-to-kernel", "cuptr-device-pointer-on-host",
              "cuptr-memcpy-direction", "cuptr-mismatched-free"},
             Property::InMemory)
      .Default(Property().Says);
}

Claim claimOf(const Access &Event, const Warning &Found,
              const CheckOptions &Options) {
  if (Event.Indirect)
    return {};
  ClaimBuilder Make(Event.At, Event.Api, Found, Options);
  Make.What.UsedByDevice = Event.By == Side::Device;
  Make.What.Writes = Event.Writes;
  Make.What.ToPointer = Event.Type.is(ir::TypeKind::Pointer);
  Make.What.Number = Event.Align;
  if (!Event.At.Where.isInProject())
    Make.read(Reading::Pointer, SourceRef());
  else if (Event.Api.empty() && Event.Through.Where.Id == Event.At.Where.Id)
    Make.read(Reading::Accessed, SourceRef());
  else
    Make.read(Reading::Pointer, Event.Through.Where);

  // The libraries that have a pointer mode take their handle first.
  if (Event.ByPointerMode)
    Make.Result.Readings.push_back({Reading::Handle, /*Position=*/0});
  // The engine follows a table to its first entry, at the table's own place.
  auto TakesTables = [](const engine::Effects &Part) {
    return !Part.DeviceTables.empty();
  };
  if (Make.Row && Event.Type && !Make.What.ToPointer &&
      (TakesTables(*Make.Row) || any_of(Make.Row->Cases, TakesTables)))
    Make.What.Through = Property::FirstInTable;

  Property::Fact Says = factOf(Found);
  const Target &T = Found.Traced;
  if (Says == Property::OtherLaunch &&
      (!T.Base->Launch || T.Base->Launch == launchOf(Event.At)))
    Says = T.Released && !Event.Atomic ? Property::Expired : Property::InMemory;
  return Make.finish(Says);
}

static bool isTraced(const Operand &Given, const Warning &Found) {
  return any_of(Given.Address.Targets, [&](const Target &T) {
    return T.Base == Found.Traced.Base && T.Address == Found.Traced.Address;
  });
}

Claim claimOf(const Transfer &Event, const Warning &Found,
              const CheckOptions &Options) {
  // No probe sees a pitch, a registered range or the device heap.
  if (!Found.Traced.Base ||
      (factOf(Found) == Property::OtherLaunch &&
       Found.Traced.Memory == Space::Device) ||
      any_of(Event.Ends,
             [](const Transfer::End &End) { return End.LeavesRegistration; }))
    return {};
  // A copy within one allocation has the same pointer at both ends.
  const Transfer::End &End = *max_element(
      Event.Ends, [&](const Transfer::End &A, const Transfer::End &B) {
        return std::pair(isTraced(A, Found),
                         locate(A.Where) == Found.Result.Where) <
               std::pair(isTraced(B, Found),
                         locate(B.Where) == Found.Result.Where);
      });
  ClaimBuilder Make(Event.At, Event.Api, Found, Options);
  const Property::Fact Says = factOf(Found);
  Make.What.UsedByDevice = End.Expected == Expectation::Device;
  if (Says == Property::InMemory)
    Make.What.CopyKind = StringSwitch<int64_t>(Event.Kind)
                             .Case("cudaMemcpyHostToHost", 0)
                             .Case("cudaMemcpyHostToDevice", 1)
                             .Case("cudaMemcpyDeviceToHost", 2)
                             .Case("cudaMemcpyDeviceToDevice", 3)
                             .Default(Property::AnyKind);
  // The call names a symbol by its shadow, which says nothing of its memory.
  if (End.IsSymbol && Says == Property::InMemory) {
    Make.What.Memory = MemoryKind::Pageable;
    Make.What.UsedByDevice = false;
  }
  Make.readEnd(End, Says);
  return Make.finish(Says);
}

/// Whether the function releases some memory of this kind.
static bool takes(StringRef Releaser, MemoryKind Memory) {
  if (!Releaser.starts_with("cu"))
    return Memory == MemoryKind::Pageable;
  if (Releaser.ends_with("Host"))
    return Memory == MemoryKind::Pinned;
  return Memory == MemoryKind::Device || Memory == MemoryKind::Managed;
}

Claim claimOf(const Release &Event, const Warning &Found,
              const CheckOptions &Options) {
  ClaimBuilder Make(Event.At, Event.Api, Found, Options);
  Make.read(Reading::Pointer, Event.Given.Where);
  if (const Property::Fact Says = factOf(Found); Says != Property::InMemory)
    return Make.finish(Says);
  const Allocation *Allocator = Found.Traced.Base->Allocator;
  if (Allocator && is_contained(Allocator->ReleasedBy, Event.As))
    return Make.finish(Property::NotAtStart);
  // The kind of memory does not tell an array, a variable or a block of the
  // device's heap from what 'cudaMalloc' gives. Only the releaser does.
  const bool IsOwnKind = takes(Event.As, Make.What.Memory) ||
                         Make.What.Memory == MemoryKind::Unmapped ||
                         (Allocator && !Allocator->Bytes);
  if (Make.What.InDeviceCode && Make.What.Memory == MemoryKind::Device)
    return {};
  return Make.finish(IsOwnKind ? Property::NotReleasable : Property::InMemory);
}

Claim claimOf(const SymbolUse &Event, const Warning &Found,
              const CheckOptions &Options) {
  ClaimBuilder Make(Event.At, Event.Api, Found, Options);
  const Target &T = Found.Traced;
  if (!isTraced(Event.Given, Found)) {
    Make.What.CopyKind = 1; // cudaMemcpyHostToDevice
    Make.readEnd(*Event.Other, Property::InMemory);
    return Make.finish(Property::InMemory);
  }
  const bool IsSymbol =
      T.Base->Kind == Region::Global && T.Offset->exactValue() == 0 &&
      (T.Base->Memory == Space::Shadow || T.Base->Memory == Space::Managed);
  if (IsSymbol && Event.Other) {
    Make.readEnd({.Writes = !Event.Other->Writes, .IsSymbol = true},
                 Property::Overflows);
    return Make.finish(Property::Overflows);
  }
  Make.read(Reading::Symbol, Event.Given.Where);
  return Make.finish(Property::NotASymbol);
}

Claim claimOf(const PackedLaunch &Event, const Warning &Found,
              const CheckOptions &Options) {
  ClaimBuilder Make(Event.At, Event.Api, Found, Options);
  if (!Make.Row || !Make.Row->Launch)
    return {};
  const Model::LaunchEffect &Launch = *Make.Row->Launch;
  const Property &Named = Found.Result.Testable.What;
  const Target &T = Found.Traced;
  if (Named.Says != Property::BadEntry && T.Base && !T.isAbsent()) {
    Make.read(Reading::Pointer, Launch.Params);
    return Make.finish(T.Released ? Property::Expired : Property::InMemory);
  }
  Make.read(Reading::Kernel, Launch.Kernel);
  Make.read(Reading::Params, Launch.Params);
  Make.read(Reading::Extra, Launch.Extra);
  if (Event.Kernel)
    Make.What.Subject = Event.Kernel->Name;
  if (Named.Says == Property::BadEntry) {
    Make.What.Parameter = Named.Parameter;
    Make.What.Wanted = kindOf(Event.Kernel->Parameters[Named.Parameter].Kind);
    return Make.finish(Property::BadEntry);
  }
  if (!Event.Packed || !Event.Params.Address.absent())
    return Make.finish(T.Base ? Property::NoArguments
                              : Property::ArgumentsTwice);
  if (!Event.Packed->Misplaced)
    return Make.finish(Property::BufferShort);
  Make.What.Parameter = static_cast<int64_t>(*Event.Packed->Misplaced);
  Make.What.Number = Event.Packed->FoundAt;
  return Make.finish(Property::BufferMisplaced);
}

Claim claimOf(const IndirectCall &Event, const Warning &Found,
              const CheckOptions &Options) {
  ClaimBuilder Make(Event.At, "", Found, Options);
  Make.What.Subject = Event.Method ? "virtual table" : "function pointer";
  Make.read(Reading::Callee, SourceRef());
  Claim Result = Make.finish(Property::ForeignCall);
  // Even with no place for a probe, a run must know that this call is there.
  Result.What.Says = Property::ForeignCall;
  return Result;
}

Claim disagreement(Property::Fact Shows, StringRef Name, SourceRef Here,
                   SourceRef There) {
  return {.What = {.Says = Shows, .Subject = Name.str()},
          .Declarations = {anchorOf(Here), anchorOf(There)}};
}

} // namespace cuptr::rules
