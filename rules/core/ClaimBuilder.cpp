#include "rules/core/ClaimBuilder.h"

using namespace llvm;
using namespace cuptr::engine;

namespace cuptr::rules {

Anchor anchorOf(SourceRef Where) {
  if (!Where.isInProject())
    return {};
  return {Where.Module->Path, locate(Where),
          locate({Where.Module, Where->Spelled})};
}

static MemoryKind kindOf(Space Memory, bool InDeviceCode) {
  switch (Memory) {
  case Space::Pageable:
    return MemoryKind::Pageable;
  case Space::Pinned:
    return MemoryKind::Pinned;
  case Space::Managed:
    return MemoryKind::Managed;
  case Space::Device:
    return MemoryKind::Device;
  case Space::Shared:
    return MemoryKind::Shared;
  case Space::Local:
    return MemoryKind::Local;
  case Space::Constant:
    // The host knows a constant by its address in global memory.
    return InDeviceCode ? MemoryKind::Constant : MemoryKind::Device;
  default:
    return MemoryKind::Unmapped;
  }
}

ClaimBuilder::ClaimBuilder(Site At, StringRef Api, const Warning &Found,
                           const CheckOptions &Options)
    : Library(Options.Models ? *Options.Models : builtinModels()),
      Row(Library.find(Api)), Memory(Found.Traced.Base), Now(Found.Traced.Now),
      InLibrary(!At.Where.isInProject()) {
  Result.Event = anchorOf(inProject(At).Where);
  What.InDeviceCode = What.UsedByDevice = At.side() == Side::Device;
  What.Api = Api;
  What.Memory = kindOf(Found.Traced.Memory, What.InDeviceCode);
  watchLaunchOf(At);
}

int positionOf(const Model &Row, const Formula::Factor &Path) {
  const auto Found = find(Row.Params, Path.Name);
  return Found == Row.Params.end()
             ? Reading::Unknown
             : static_cast<int>(Found - Row.Params.begin());
}

void ClaimBuilder::read(Reading::Role Is, const Formula &Value) {
  if (!Value)
    return;
  Observable &= Value.Products.size() == 1 && !InLibrary;
  for (const Formula::Factor &Next : Value.Products[0]) {
    if (Next.Name.empty()) {
      Observable &= Is == Reading::Width;
      What.Number *= Next.Number;
      continue;
    }
    const int Position = positionOf(*Row, Next);
    Observable &= Position != Reading::Unknown;
    std::vector<std::string> Fields;
    for (const Formula::Step &Part : Next.Steps)
      Fields.push_back(Part.Field);
    Observable &= !is_contained(Fields, "") && !Next.Kept &&
                  Next.Applied == Formula::Factor::Itself;
    Result.Readings.push_back({Is, Position, {}, Fields, Next.Dereferenced});
  }
}

void ClaimBuilder::readEnd(const Transfer::End &End, Property::Fact Says) {
  const bool Sized = Says == Property::Overflows;
  What.Writes = End.Writes;
  What.Number = 1;
  if (Row && Row->Fill) {
    read(Reading::Pointer, Row->Fill->Pointer);
    if (Sized) {
      read(Reading::Width, Row->Fill->Bytes);
      read(Reading::Rows, Row->Fill->Rows);
      read(Reading::Pitch, Row->Fill->Pitch);
    }
    return;
  }
  if (!Row || !Row->Copy) {
    Observable = false;
    return;
  }
  const Model::CopyEffect &Copy = *Row->Copy;
  if (End.IsSymbol)
    read(Reading::Symbol, End.Writes ? Copy.ToSymbol : Copy.FromSymbol);
  else
    read(Reading::Pointer, End.Writes ? Copy.To : Copy.From);
  if (What.CopyKind != Property::AnyKind)
    read(Reading::Kind, Copy.Kind);
  if (!Sized)
    return;
  read(Reading::Width, Copy.Bytes);
  read(Reading::Rows, Copy.Rows);
  read(Reading::Pitch, End.Writes ? Copy.ToPitch : Copy.FromPitch);
  if (End.IsSymbol)
    read(Reading::Offset, Copy.Offset);
}

/// A child kernel is watched for as long as the launch of its ancestor.
void ClaimBuilder::watchLaunchOf(Site At) {
  const Activation *Outermost = nullptr;
  for (const Activation *Frame = At.Stack; Frame; Frame = Frame->Caller)
    if (Frame->IsLaunch)
      Outermost = Frame;
  if (!Outermost || !Outermost->Call)
    return;
  const Anchor Launch =
      anchorOf(inProject({Outermost->Call, Outermost->Caller}).Where);
  if (Launch && none_of(Result.Launches, [&](const Anchor &Known) {
        return Known.Where == Launch.Where && Known.Spelled == Launch.Spelled;
      }))
    Result.Launches.push_back(Launch);
}

void ClaimBuilder::watchOrigin() {
  What.OnHeap =
      Memory->Kind == Region::Allocated && Memory->Memory == Space::Pageable;
  if (Memory->Kind != Region::Variable && Memory->Kind != Region::Global)
    return;
  if (What.Subject.empty())
    What.Subject = Memory->Name;
  if (const Anchor Declared = anchorOf(Memory->Origin.Where))
    Result.Declarations.push_back(Declared);
  if (Memory->Launch)
    watchLaunchOf({{}, Memory->Launch});
}

void ClaimBuilder::watchRelease() {
  const Model *Releaser = Library.find(Now->Life.Releaser);
  if (!Releaser || !Releaser->Release || !Releaser->Release->Pointer.path())
    return;
  Result.Release = anchorOf(Now->Life.Release.Where);
  Result.ReleasedArgument =
      positionOf(*Releaser, *Releaser->Release->Pointer.path());
}

Claim ClaimBuilder::finish(Property::Fact Says) {
  if (!Observable || !Result.Event || Says == Property().Says)
    return {};
  What.Says = Says;
  if (Memory && Says == Property::Released)
    watchRelease();
  if (Memory && is_contained({Property::InShadow, Property::Expired,
                              Property::OtherLaunch, Property::Overflows,
                              Property::BadEntry, Property::OutOfBounds},
                             Says))
    watchOrigin();
  return std::move(Result);
}

} // namespace cuptr::rules
