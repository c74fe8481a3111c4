// The claims about extents, unwritten bytes, order and lost blocks.
#include "rules/core/ClaimBuilder.h"
#include "rules/core/Claims.h"

using namespace llvm;
using namespace cuptr::engine;

namespace cuptr::rules {

/// Reads the address that the touch starts at.
static void readStart(ClaimBuilder &Make, const Touch &Use) {
  Make.What.Writes = Use.changes();
  Make.What.Number = Use.Bytes ? Use.Bytes->exactValue().value_or(1) : 1;
  if (Use.Api.empty() && Use.At.Where.isInProject() &&
      Use.Where.Id == Use.At.Where.Id)
    Make.read(Reading::Accessed, SourceRef());
  else
    Make.read(Reading::Pointer, Use.Where);
}

/// Reads the arguments that a length is the product of. Its other factor is the
/// size of an element.
static bool readFactors(ClaimBuilder &Make, const Entity &Callee,
                        Reading::Role Is, const Formula &Length) {
  if (!Length)
    return true;
  for (const Formula::Factor &Next : Length.Products[0]) {
    if (Next.Applied == Formula::Factor::SizeOf)
      continue;
    std::optional<size_t> Position;
    for (const Model *Row : Callee.Amendments)
      Position =
          Position ? Position : Row->position(Next.Name, *Callee.Declaration);
    if (!Position || Next.Dereferenced || Next.Kept || !Next.Steps.empty())
      return false;
    Make.Result.Readings.push_back({Is, static_cast<int>(*Position)});
  }
  return Length.Products.size() == 1;
}

/// No probe reads a range of Thrust's.
static bool isOfIterators(const Touch &Use) {
  return Use.Callee && !Use.Modelled;
}

Claim claimOf(const Reach &Event, const Warning &Found,
              const CheckOptions &Options) {
  const Touch &Use = Event.Use;
  const Region &Memory = *Use.Of.Base;
  if (isOfIterators(Use))
    return {};
  ClaimBuilder Make(Use.At, Use.Api, Found, Options);
  readStart(Make, Use);
  if (Use.Modelled && !Make.What.InDeviceCode) {
    Make.What.Number = static_cast<int64_t>(Use.Type->Size);
    if (!readFactors(Make, *Use.Callee, Reading::Width, Use.Modelled->Bytes) ||
        !readFactors(Make, *Use.Callee, Reading::Rows, Use.Modelled->Rows) ||
        !readFactors(Make, *Use.Callee, Reading::Pitch, Use.Modelled->Pitch))
      return {};
  }
  // The driver knows the device's heap only as a whole.
  if (Memory.Kind == Region::Allocated && Memory.Owner == Side::Device)
    return {};
  Claim Result = Make.finish(Property::OutOfBounds);
  if (Memory.isDynamicShared()) {
    Result.What.Bound = Property::DynamicShared;
    Result.Declarations.clear();
  } else if (Memory.Kind != Region::Allocated && Result.What.InDeviceCode) {
    Result.What.Bound = Property::Variable;
  }
  return Result;
}

/// Has a probe learn of each block that the region's allocation makes.
static bool watchAllocation(Claim &Result, const Region &Block,
                            const Models &Library) {
  const Model *Row = Library.find(Block.Name);
  const Formula::Factor *Into =
      Block.Allocator ? Block.Allocator->Into.path() : nullptr;
  Result.Related = anchorOf(Block.Origin.Where);
  if (!Row || !Into || !Into->Dereferenced || !Result.Related)
    return false;
  Result.OfRelated = {Reading::Receiver, positionOf(*Row, *Into)};
  return Result.OfRelated.Position != Reading::Unknown;
}

Claim claimOf(const FirstRead &Event, const Warning &Found,
              const CheckOptions &Options) {
  const Region &Memory = *Found.Traced.Base;
  ClaimBuilder Make(Event.At, Event.Use.Api, Found, Options);
  readStart(Make, Event.Use);
  Make.What.Writes = false;
  if (Memory.Memory != Space::Shared &&
      !watchAllocation(Make.Result, Memory, Make.Library))
    return {};
  return Make.finish(Property::Unwritten);
}

/// The argument by which a job got its memory, where there is just that.
static Anchor operandOf(const Job &Work, const Touch &Use) {
  if (Work.Kind != Job::Kernel)
    return anchorOf(Use.Where);
  return anchorOf(handOverOf(Use.At, {}, Use.Of).At.Where);
}

static Reading readingOf(Reading::Role Is, const Job &Work, const Touch &Use) {
  return {.Is = Is,
          .Argument = operandOf(Work, Use),
          .InOwnStream =
              Work.Stream && is_contained({Lane::Blocking, Lane::NonBlocking},
                                          Work.Stream->Kind)};
}

Claim claimOf(const Race &Event, const Warning &Found,
              const CheckOptions &Options) {
  const Job &Earlier = *Event.Earlier, &Later = *Event.Later;
  const Touch &Mine = *Event.Mine;
  // A probe cannot delay a graph's nodes.
  if (isOfIterators(Mine) || Earlier.Kind == Job::Graph ||
      Later.Kind == Job::Graph)
    return {};
  ClaimBuilder Make(Later.At, Later.Name, Found, Options);
  Make.What.UsedByDevice = Later.Stream;
  Make.Result.Related = anchorOf(Earlier.At.Where);
  Make.Result.OfRelated = readingOf(Reading::Rival, Earlier, *Event.Theirs);
  if (Later.Stream) {
    Make.Result.Readings.push_back(readingOf(Reading::Pointer, Later, Mine));
  } else if (Mine.Does == Touch::Release && Later.Name.empty()) {
    Make.What.Bound = Property::Variable;
    Make.What.Subject = Mine.Of.Base->Name;
    Make.Result.Event = Make.Result.Related;
    Make.Result.Declarations = {anchorOf(Mine.Of.Base->Origin.Where)};
  } else {
    readStart(Make, Mine);
  }
  return Make.Result.Related ? Make.finish(Property::Unordered) : Claim();
}

Claim claimOf(const Leak &Event, const Warning &Found,
              const CheckOptions &Options) {
  ClaimBuilder Make(Event.At, "", Found, Options);
  if (!Make.What.InDeviceCode &&
      !watchAllocation(Make.Result, *Found.Traced.Base, Make.Library))
    return {};
  return Make.finish(Property::Leaked);
}

Claim claimOf(const Demand &Event, const Warning &Found,
              const CheckOptions &Options) {
  // No probe sees a pitch, or a pointer inside a descriptor.
  if (Found.Result.Rule != "cuptr-misaligned-cast" || !Found.Traced.Base ||
      !Event.IsArgument)
    return {};
  ClaimBuilder Make(Event.At, Event.Api, Found, Options);
  Make.What.Number = Event.Align;
  Make.read(Reading::Pointer, Event.Given.Where);
  return Make.finish(Property::Misaligned);
}

} // namespace cuptr::rules
