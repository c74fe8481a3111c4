// Launches. One abstract thread, whose indices take every value, runs the
// kernel.
#include "checker/engine/exec/Interpreter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

constexpr uint64_t LaunchSoftLimit = 40'000, LaunchHardLimit = 600'000;
/// The steps that all launches of one kernel may take in a run.
constexpr uint64_t KernelAllowance = 40'000;

std::array<const Value *, 3> Interpreter::readDim3(State &S,
                                                   const Value *Address) {
  std::array<const Value *, 3> Extents;
  for (int64_t Axis = 0; Axis < 3; ++Axis)
    Extents[Axis] =
        Mem.load(S, Make.offset(Address, 4 * Axis), {TypeKind::Int, 4, false});
  return Extents;
}

const Value *Interpreter::passToKernel(State &S, const Actual &Given,
                                       Step Move) {
  if (!Given.Type.isObject())
    return Make.moved(Given.Held, Move);
  const Poly *Size = Make.Math.constant(static_cast<int64_t>(Given.Type->Size));
  const Value *Copy = Make.addressOf(Make.newRegion({.Kind = Region::Variable,
                                                     .Memory = Space::Local,
                                                     .Owner = Side::Device,
                                                     .Size = Size,
                                                     .Type = Given.Type,
                                                     .Name = Move.Detail,
                                                     .Origin = Move.At,
                                                     .Launch = Threads->Launch,
                                                     .CreatedWhen = S.Path},
                                                    Given.Type->Align));
  const Pointer Parameter = Make.resolve(Copy, S.Path);
  Mem.copy(S, Parameter, Make.resolve(Given.Held, S.Path), Size);
  // Each pointer inside learns its field's name, for the message.
  const StringRef Whole = Move.Detail;
  for (int64_t Offset = 0;
       Offset + 8 <= std::min<int64_t>(Size->Constant, 4096); Offset += 8) {
    const Pointer Field = Make.resolve(Make.offset(Copy, Offset), S.Path);
    const std::optional<Stretch> Found = Mem.stretchAt(S, Field.Targets[0]);
    if (!Found || Found->Begin != Offset || !Found->Held ||
        !Found->Held->holdsPointer())
      continue;
    const std::vector<Subobject> Inside = subobjectsAt(Given.Type, Offset);
    Move.Detail =
        Make.keepText(Whole + (Inside.empty() ? "" : Inside.back().Path));
    Mem.store(S, Field, Make.moved(Found->Held, Move), Scalar::pointer());
  }
  return Copy;
}

/// Without Details, the arguments are unknown.
void Interpreter::runThreads(State &S, const Entity &Kernel,
                             const Geometry &Shape, const Call *Details) {
  static const char *const Names[2][3] = {
      {"threadIdx.x", "threadIdx.y", "threadIdx.z"},
      {"blockIdx.x", "blockIdx.y", "blockIdx.z"}};
  constexpr int64_t Limits[2][3] = {{1024, 1024, 64},
                                    {(int64_t{1} << 31) - 1, 65535, 65535}};
  const Site From = here(Details ? Details->Where : SourceRef());
  Grid Launched{.Launch = Make.keep(
                    Activation{Stack, &Kernel, From.Where, Side::Device, true}),
                .Path = S.Path};
  SmallVector<Symbol *, 6> Indices;
  for (size_t Level = 0; Level < 2; ++Level)
    for (size_t Axis = 0; Axis < 3; ++Axis) {
      const Value *Extent = (Level == 0 ? Shape.Block : Shape.Grid)[Axis];
      Extent = Extent ? Make.restrict(Extent, S.Path) : Values::opaque();
      int64_t Most = Extent->isOpaque() ? Limits[Level][Axis] : 1;
      for (const Alternative &A : Extent->Alternatives)
        Most = std::clamp(Make.Logic.rangeOf(A.Number, S.Path).Hi, Most,
                          Limits[Level][Axis]);
      Symbol *Index = Make.Math.newSymbol(Symbol::Index, {0, Most - 1});
      Index->Name = Names[Level][Axis];
      Indices.push_back(Index);
      Launched.Builtins[Level][Axis] =
          Most == 1 ? Make.constant(0) : Make.of(Index->Alone);
      if (Extent->isOpaque()) {
        Symbol *Size = Make.Math.newSymbol(Symbol::Unknown, {1, Most});
        Size->Uniform = true;
        Extent = Make.of(Size->Alone);
      }
      Launched.Builtins[2 + Level][Axis] = Extent;
    }

  const SaveAndRestore InGrid(Threads, &Launched);
  SmallVector<const Value *, 8> Arguments;
  if (Details)
    for (auto [Given, Parameter] : zip(Details->Arguments, Kernel->Parameters))
      Arguments.push_back(passToKernel(
          S, Given,
          {.Kind = Step::Launched,
           .At = {Given.Defaulted ? From.Where : Given.Where, Stack},
           .Name = Kernel.name(),
           .Detail = Parameter.Name}));
  append_range(Arguments,
               drop_begin(unknownArguments(Kernel), Arguments.size()));

  State Thread{S.Path, S.Regions};
  const uint64_t Start = Steps;
  bool Finished = false;
  {
    const SaveAndRestore OnDevice(Stack, Launched.Launch);
    const SaveAndRestore Soft(
        SoftLimit,
        Details ? std::min(SoftLimit, Steps + LaunchSoftLimit) : SoftLimit);
    const SaveAndRestore Hard(
        HardLimit,
        Details ? std::min(HardLimit, Steps + LaunchHardLimit) : HardLimit);
    const SaveAndRestore OwnLoops(Effects, Effects);
    // The kernel's conditions do not select among the host's iterations.
    const bool Selected =
        Make.Logic.without(S.Path, 0, [&](const Poly *Subject) {
          return Subject->Newest >= UnrolledSince;
        }) != S.Path;
    const SaveAndRestore HostLoops(UnrolledSince,
                                   Selected ? UnrolledSince : ~0U);
    invoke(Thread, *Kernel.DeviceBody, *Stack, Arguments,
           Make.unknown(Scalar::pointer()));
    Finished = !isExhausted();
  }
  Spent[&Kernel] += Steps - Start;
  for (Symbol *Index : Indices)
    Index->Kind = Symbol::Unknown;
  for (Region *Shared : make_second_range(Launched.Shared)) {
    Shared->ReleasedWhen = Always;
    Mem.discard(Thread, Shared);
  }
  if (!Finished && Details)
    CutShort.push_back(&Kernel);
  if (Thread.Path != Never) {
    S.Regions = std::move(Thread.Regions);
  } else if (Details) {
    launchUnseen(S, Kernel.name(), *Details, /*Dereferences=*/false);
    disturbGlobalsOf(S, Kernel);
  }
}

void Interpreter::launchUnseen(State &S, StringRef Name, const Call &Details,
                               bool Dereferences) {
  for (const Actual &Given : Details.Arguments) {
    if (Dereferences && Given.Type.is(TypeKind::Pointer) &&
        !Given.Type.element().is(TypeKind::Other))
      access(S, {.At = here(Details.Where),
                 .Through = {Make.resolve(Given.Held, S.Path), Given.Where},
                 .By = Side::Device,
                 .Api = Name,
                 .NullAllowed = true});
    Mem.forgetReachable(S, Given.Held,
                        Given.Type.isObject() ? Given.Extent : ToEnd,
                        Given.Type.isObject());
  }
}

void Interpreter::launch(State &S, const Entity &Kernel, const Geometry &Shape,
                         const Call &Details) {
  ++Effects;
  // What the arguments point to may change before recorded work runs.
  if (Recording)
    for (const Actual &Given : Details.Arguments)
      if (!Given.Type.isObject())
        Make.lose(Given.Held);
  const bool Suspicious = any_of(Details.Arguments, [&](const Actual &Given) {
    const Pointer P = Given.Held->holdsPointer() && !Given.Type.isObject()
                          ? Make.resolve(Given.Held, S.Path)
                          : Pointer();
    return P.bad([](const Target &T) {
      return T.Released || T.Memory == Space::Pageable ||
             T.Memory == Space::Shadow;
    });
  });
  const bool Affordable =
      Steps < SoftLimit && Spent.lookup(&Kernel) < KernelAllowance;
  bool Recursive = false;
  for (const Activation *Outer = Stack; Outer; Outer = Outer->Caller)
    Recursive |= Outer->Function == &Kernel;
  if (Kernel.DeviceBody && !Recursive &&
      (Affordable ||
       (Suspicious && Spent.lookup(&Kernel) < 4 * KernelAllowance))) {
    const SaveAndRestore Room(
        SoftLimit,
        std::max(SoftLimit, Steps + (Affordable ? 0 : LaunchSoftLimit)));
    return runThreads(S, Kernel, Shape, &Details);
  }
  launchUnseen(S, Kernel.name(), Details, !Kernel->Defined && !Kernel->Broken);
  if (Kernel.DeviceBody)
    disturbGlobalsOf(S, Kernel);
  else
    disturbGlobals(S, /*Everything=*/true);
}

void Interpreter::launchThrough(State &S, const Value *Kernel,
                                const Geometry &Shape, const Call &Details) {
  split(S, Kernel->isOpaque() ? Make.unknown(Scalar::pointer()) : Kernel,
        [&](State &Part, const Alternative &A) {
          const Region *R = Make.regionOf(A.Number);
          if (R && R->Declared && (*R->Declared)->Runs == ir::Target::Kernel) {
            launch(Part, *R->Declared, Shape, Details);
          } else {
            launchUnseen(Part, "the kernel", Details, /*Dereferences=*/true);
            disturbGlobals(Part, /*Everything=*/true);
          }
          return Values::opaque();
        });
}

} // namespace cuptr::engine
