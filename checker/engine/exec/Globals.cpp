// The regions of globals, and what an entry point may assume about them.
#include "checker/engine/exec/Interpreter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using cuptr::ir::Storage;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

static Space spaceOf(const ir::Symbol &Global, Side For) {
  if (Global.Kind != ir::SymbolKind::Variable)
    return Global.Kind == ir::SymbolKind::Function ? Space::Code
                                                   : Space::VTable;
  if (Global.Broken || Global.Library)
    return Space::Unknown;
  switch (Global.Lives) {
  case Storage::Host:
    // Device code can name only constants, of which it has its own copy.
    return For == Side::Host ? Space::Pageable : Space::Unknown;
  case Storage::Managed:
    return Space::Managed;
  case Storage::Device:
    return For == Side::Host ? Space::Shadow : Space::Device;
  case Storage::Constant:
    return For == Side::Host ? Space::Shadow : Space::Constant;
  default:
    return For == Side::Host ? Space::Unknown : Space::Shared;
  }
}

Region *Interpreter::regionOf(const Entity &Global, Side For) {
  const Space Memory = spaceOf(*Global.Declaration, For);
  if (Memory == Space::Managed || Global->Runs == ir::Target::Kernel)
    For = Side::Device;
  const bool Dynamic = Global->Lives == Storage::DynamicShared;
  const bool PerLaunch = Memory == Space::Shared && Threads;
  // All dynamic shared arrays are one.
  Region *&Known = PerLaunch ? Threads->Shared[Dynamic ? nullptr : &Global]
                             : Globals[{&Global, static_cast<uint8_t>(For)}];
  if (Known)
    return Known;
  const TypeRef Type = Global->Kind == ir::SymbolKind::Variable && !Dynamic
                           ? Global.type(Global->Type)
                           : TypeRef();
  TypeRef Element = Type;
  while (Element.is(TypeKind::Array))
    Element = Element.element();
  Region *R = Known = Make.newRegion(
      {.Kind = Region::Global,
       .Memory = Memory,
       .Owner = For,
       .SharedBytes = Memory == Space::Shared && Type.is(TypeKind::Array) &&
                      Element->Size == 1,
       .Size = Type && Type->Size
                   ? Make.Math.constant(static_cast<int64_t>(Type->Size))
                   : nullptr,
       .Type = Type,
       .Name = Global.name(),
       .Origin = {Global.where()},
       .Declared = &Global,
       .Launch = PerLaunch ? Threads->Launch : nullptr},
      Dynamic ? 16 : std::max(Global->Align, 1U));
  R->Address->Born = 0;
  if (Memory != Space::Shared && Memory < Space::Shadow)
    initialize(*R, Global, For);
  return R;
}

void Interpreter::initialize(Region &R, const Entity &Global, Side For) {
  const bool Constant = (Global->Const && Global->Lives == Storage::Host) ||
                        (!Global.Written && !Global->Exposed);
  const bool Disturbed =
      AllGlobalsDisturbed || (GlobalsDisturbed && Global.WrittenUnseen);
  const bool SetByName =
      Global.isDeviceVariable() && !Global->Const &&
      (Whole.LooksUpVariables ||
       (!Whole.Main && Global->Link != ir::Linkage::Internal));
  if (!Global->Defined || Global->Broken || Global->Library || SetByName)
    return;
  if (Global->DynamicInit ? !FromMain || Disturbed || For == Side::Device
                          : !Constant && (!FromMain || Disturbed))
    return;
  R.StartsZero = true;
  if (!Global.HostBody || Global->DynamicInit)
    return;
  State Scratch;
  const SaveAndRestore NoThreads(Threads, static_cast<Grid *>(nullptr));
  invoke(Scratch, *Global.HostBody, {nullptr, &Global, {}, For}, {}, nullptr);
  if (Scratch.Path == Never)
    R.Untracked = true;
  else
    Mem.setInitial(&R, Scratch);
}

void Interpreter::runDynamicInitializers(State &S) {
  for (const Entity &Global : Whole.Entities) {
    if (!Global->DynamicInit || !Global.HostBody)
      continue;
    State After = S;
    invoke(After, *Global.HostBody, {.Function = &Global}, {}, nullptr);
    if (After.Path != Never)
      S = std::move(After);
    else
      regionOf(Global, Side::Host)->Untracked = true;
  }
}

/// Unknown code has run. Unless Everything, it was outside this unit.
void Interpreter::disturbGlobals(State &S, bool Everything) {
  GlobalsDisturbed = true;
  AllGlobalsDisturbed |= Everything;
  for (size_t Index = 0; Index < Globals.size(); ++Index) {
    Region *R = Globals.begin()[Index].second;
    const Entity &Global = *R->Declared;
    if (R->Memory >= Space::Shadow ||
        (side() == Side::Device && R->Memory == Space::Pageable) ||
        !(Global.WrittenUnseen ||
          (Everything && (!Global->Const || Global.isDeviceVariable()))))
      continue;
    Mem.forgetReachable(S, Make.addressOf(R), ToEnd, /*ReadOnly=*/false,
                        [&](Region &Reached) {
                          if (side() == Side::Host &&
                              (Global->Exposed || Whole.RegistersMemory))
                            Reached.Family->RegisteredWhen = Always;
                        });
  }
}

void Interpreter::disturbGlobalsOf(State &S, const Entity &Function) {
  const bool MayRegister = Function.TouchesCuda && Whole.RegistersMemory;
  for (auto [Variable, Written] : Whole.globalsReachedBy(Function)) {
    const Side For =
        Variable->isDeviceVariable() || (*Variable)->Lives >= Storage::Shared
            ? Side::Device
            : Side::Host;
    if (!Written && !Globals.contains({Variable, static_cast<uint8_t>(For)}))
      continue;
    Mem.forgetReachable(S, Make.addressOf(regionOf(*Variable, For)), ToEnd,
                        !Written || ((*Variable)->Const && For == Side::Host),
                        [&](Region &Reached) {
                          if (MayRegister)
                            Reached.Family->RegisteredWhen = Always;
                        });
  }
}

SmallVector<const Value *, 8>
Interpreter::unknownArguments(const Entity &Function) {
  SmallVector<const Value *, 8> Arguments;
  // A device function's arguments may differ from thread to thread.
  const bool Uniform = Function->Runs == ir::Target::Kernel ||
                       Function->Runs == ir::Target::Host;
  for (const ir::Parameter &Parameter : Function->Parameters) {
    const TypeRef Type = Function.type(Parameter.Type);
    Arguments.push_back(Make.unknown(
        Type.isObject() ? Scalar::pointer() : Scalar::of(Type), Uniform));
  }
  return Arguments;
}

} // namespace cuptr::engine
