// Devices, graphs, modules and the variadic launch.
#include "checker/engine/library/handlers/Handlers.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuptr::engine::handlers {

void resetDevice(LibraryCall &C) {
  for (Region *R : C.Make.regions().drop_front(C.Run.DeviceSince)) {
    if (R->Kind != Region::Allocated || !R->Allocator ||
        R->Memory < Space::Pinned || R->Memory > Space::Device ||
        R->Name.contains("Async") ||
        C.Make.Logic.implies(C.S.Path, R->ReleasedWhen))
      continue;
    Region &Freed = C.Make.change(R);
    Freed.ReleasedWhen = C.Make.Logic.either(Freed.ReleasedWhen, C.S.Path);
    Freed.Release = C.site();
    Freed.Releaser = C.Callee.name();
  }
}

void selectDevice(LibraryCall &C) { C.Run.DeviceSince = C.Make.regionCount(); }

void deviceAttribute(LibraryCall &C) {
  constexpr int64_t PageableMemoryAccess = 88;
  const std::optional<Actual> Into = C.argument("value"),
                              Attribute = C.argument("attribute");
  if (Into && Attribute)
    C.Mem.store(C.S, Into->Held,
                Attribute->Held->exactValue() == PageableMemoryAccess
                    ? C.Run.pageableAccess()
                    : Values::opaque(),
                {ir::TypeKind::Int, 4});
}

void beginCapture(LibraryCall &C) { C.Run.Recording = true; }
void endCapture(LibraryCall &C) { C.Run.Recording = false; }

/// A graph's allocations come back, at the same addresses, with each launch.
void launchGraph(LibraryCall &C) {
  C.claimArguments();
  for (Region *R : C.Make.regions())
    if (R->ReleasedWhen != Never &&
        (R->Kind == Region::Symbolic || R->Allocator) &&
        (R->Memory == Space::Unknown || R->Name.contains("Async")))
      C.Make.change(R).ReleasedWhen = Never;
}

/// The callback runs later, so only the pointer that it is given still counts.
void hostCallback(LibraryCall &C) {
  const std::optional<Actual> Callback = C.argument("callback"),
                              Data = C.argument("userData");
  const Region *Code = Callback && Callback->Held->only()
                           ? C.Make.regionOf(Callback->Held->only())
                           : nullptr;
  if (!Data || !Code || Code->Memory != Space::Code ||
      (*Code->Declared)->Parameters.empty())
    return;
  SmallVector<Actual, 3> Arguments((*Code->Declared)->Parameters.size());
  Arguments.back() = *Data;
  const SaveAndRestore Later(C.Run.Recording, true);
  const Guard Maybe = C.Make.Logic.unknown();
  State Aside{C.Make.Logic.both(C.S.Path, Maybe), C.S.Regions};
  callAdapted(C, Aside, *Code->Declared, Arguments);
}

void launchVariadic(LibraryCall &C) {
  if (C.Arguments.size() < 2)
    return;
  C.claimArguments();
  // cudaLaunchConfig_t starts with the two dim3s.
  const Value *Config = C.Arguments[0].Held;
  const Geometry Shape{C.Run.readDim3(C.S, Config),
                       C.Run.readDim3(C.S, C.Make.offset(Config, 12))};
  Call Details{.Where = C.Details.Where};
  for (Actual Given : C.Arguments.drop_front(2)) {
    Given.Held = valueOf(C, Given);
    if (!Given.Type.referent().is(ir::TypeKind::Array))
      Given.Type = Given.Type.referent();
    Details.Arguments.push_back(Given);
  }
  C.Run.launchThrough(C.S, C.Arguments[1].Held, Shape, Details);
}

static Region *regionNamed(LibraryCall &C, StringRef Parameter) {
  const std::optional<Actual> Given = C.argument(Parameter);
  const Pointer Address = Given ? C.operand(*Given).Address : Pointer();
  return Address.single() && Address.single()->Offset->exactValue() == 0
             ? Address.single()->Base
             : nullptr;
}

static StringRef textOf(LibraryCall &C, StringRef Parameter) {
  const Region *R = regionNamed(C, Parameter);
  return R ? R->Text : "";
}

static void createInto(LibraryCall &C, StringRef Parameter,
                       const Region &Description) {
  if (const std::optional<Actual> Into = C.argument(Parameter))
    C.Mem.store(C.S, Into->Held, C.newHandle(Description), Scalar::pointer());
}

void loadModule(LibraryCall &C) {
  createInto(C, "module", {.Text = textOf(C, "image")});
}

void nvrtcProgram(LibraryCall &C) {
  createInto(C, "program", {.Text = textOf(C, "source")});
}

/// The compiled form has the same kernels as its source.
void nvrtcOutput(LibraryCall &C) {
  if (Region *Output = regionNamed(C, "output")) {
    Output->Text = textOf(C, "program");
    C.Mem.forget(C.S, C.Make.resolve(C.Make.addressOf(Output), C.S.Path),
                 ToEnd);
  }
}

/// The module came by a route that we cannot follow, such as a linker.
static const KernelSignature *findInAnyString(LibraryCall &C, StringRef Name) {
  const KernelSignature *Found = nullptr;
  for (const Unit &In : C.Run.Whole.Units)
    for (const StringRef Text : In.Module->Strings)
      if (std::optional<KernelSignature> Next =
              Text.contains(Name) ? findKernelIn(Text, Name) : std::nullopt) {
        if (Found)
          return nullptr;
        Found = &C.Run.Signatures.emplace_back(std::move(*Next));
      }
  return Found;
}

void kernelByName(LibraryCall &C) {
  const StringRef Name = textOf(C, "name"), Source = textOf(C, "module");
  Region Kernel;
  if (std::optional<KernelSignature> Found = findKernelIn(Source, Name))
    Kernel.Signature = &C.Run.Signatures.emplace_back(std::move(*Found));
  else if (Source.empty())
    Kernel.Declared = C.Run.Whole.kernelNamed(Name);
  if (Source.empty() && !Kernel.Declared && !Name.empty())
    Kernel.Signature = findInAnyString(C, Name);
  createInto(C, "function", Kernel);
}

} // namespace cuptr::engine::handlers
