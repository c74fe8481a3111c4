#include "checker/engine/base/Budgets.h"
#include "checker/engine/exec/Frame.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

void Launches::outside(function_ref<void()> Body) {
  const SaveAndRestore<Grid *> NoThreads(Threads, nullptr);
  Body();
}

std::array<const Value *, 3> Launches::readDim3(State &S,
                                                const Value *Address) {
  std::array<const Value *, 3> Extents;
  for (int64_t Axis = 0; Axis < 3; ++Axis)
    Extents[Axis] = Ongoing.Mem.load(S, Ongoing.Make.offset(Address, 4 * Axis),
                                     {TypeKind::Int, 4, false});
  return Extents;
}

const Value *Launches::passToKernel(State &S, const Actual &Given, Step Move) {
  if (!Given.Type.isObject())
    return Ongoing.Make.moved(Given.Held, Move);
  const Poly *Size =
      Ongoing.Make.Math.constant(static_cast<int64_t>(Given.Type->Size));
  const Value *Copy =
      Ongoing.Make.addressOf(Ongoing.Make.newRegion({.Kind = Region::Variable,
                                                     .Memory = Space::Local,
                                                     .Owner = Side::Device,
                                                     .Size = Size,
                                                     .Type = Given.Type,
                                                     .Name = Move.Detail,
                                                     .Origin = Move.At,
                                                     .Launch = Threads->Launch,
                                                     .CreatedWhen = S.Path},
                                                    Given.Type->Align));
  const Pointer Parameter = Ongoing.Mem.resolve(S, Copy);
  Ongoing.Mem.copy(S, Parameter, Ongoing.Mem.resolve(S, Given.Held), Size);
  // Each pointer inside learns its field's name, for the message.
  const StringRef Whole = Move.Detail;
  for (int64_t Offset = 0;
       Offset + 8 <=
       std::min<int64_t>(Size->Constant, budget::NamedArgumentBytes);
       Offset += 8) {
    const Pointer Field =
        Ongoing.Mem.resolve(S, Ongoing.Make.offset(Copy, Offset));
    const std::optional<Stretch> Found =
        Ongoing.Mem.stretchAt(S, Field.Targets[0]);
    if (!Found || Found->Begin != Offset || !Found->Held ||
        !Found->Held->holdsPointer())
      continue;
    const std::vector<Subobject> Inside = subobjectsAt(Given.Type, Offset);
    Move.Detail = Ongoing.Make.keepText(
        Whole + (Inside.empty() ? "" : Inside.back().Path));
    Ongoing.Mem.store(S, Field, Ongoing.Make.moved(Found->Held, Move),
                      Scalar::pointer());
  }
  return Copy;
}

SmallVector<Atom *, 6> Launches::setShape(Grid &Launched,
                                          const Geometry &Shape) {
  Values &Make = Ongoing.Make;
  static const char *const Names[2][3] = {
      {"threadIdx.x", "threadIdx.y", "threadIdx.z"},
      {"blockIdx.x", "blockIdx.y", "blockIdx.z"}};
  constexpr int64_t Limits[2][3] = {{1024, 1024, 64},
                                    {(int64_t{1} << 31) - 1, 65535, 65535}};
  SmallVector<Atom *, 6> Indices;
  SmallVector<engine::Axis, 6> Axes;
  for (size_t Level = 0; Level < 2; ++Level)
    for (size_t Axis = 0; Axis < 3; ++Axis) {
      const Value *Extent = (Level == 0 ? Shape.Block : Shape.Grid)[Axis];
      Extent = Extent ? Make.restrict(Extent, Launched.Path) : Values::opaque();
      int64_t Most = Extent->isOpaque() ? Limits[Level][Axis] : 1;
      for (const Alternative &A : Extent->Alternatives)
        Most = std::clamp(Make.Logic.rangeOf(A.Number, Launched.Path).Hi, Most,
                          Limits[Level][Axis]);
      Atom *Index = Make.Math.newAtom(Atom::Index, {0, Most - 1});
      Index->Name = Names[Level][Axis];
      Indices.push_back(Index);
      Launched.Builtins[Level][Axis] =
          Most == 1 ? Make.constant(0) : Make.of(Index->Alone);
      if (Extent->isOpaque()) {
        Atom *Size = Make.Math.newAtom(Atom::Unknown, {1, Most});
        Size->Uniform = true;
        Extent = Make.of(Size->Alone);
      }
      Launched.Builtins[2 + Level][Axis] = Extent;
      Axes.push_back({Index, Extent});
    }
  Launched.Axes = Make.keep(ArrayRef<engine::Axis>(Axes));
  if (Shape.SharedBytes && !Shape.SharedBytes->isOpaque())
    Launched.SharedBytes = Make.restrict(Shape.SharedBytes, Launched.Path);
  return Indices;
}

void Launches::runThreads(State &S, const Entity &Kernel, const Geometry &Shape,
                          const Call *Details) {
  Values &Make = Ongoing.Make;
  Meter &Work = Ongoing.Work;
  const Site From = Ongoing.here(Details ? Details->Where : SourceRef());
  Grid Launched{.Launch = Make.keep(Activation{From.Stack, &Kernel, From.Where,
                                               Side::Device, true}),
                .Path = S.Path,
                .Before = &S,
                .FirstTouch = Ongoing.Touches.mark(),
                .FirstWrite = Ongoing.Unwritten.mark(),
                .Given =
                    Threads ? Threads->Given : Ongoing.Loops.given(S.Path)};
  const SmallVector<Atom *, 6> Indices = setShape(Launched, Shape);
  const SaveAndRestore InGrid(Threads, &Launched);
  SmallVector<const Value *, 8> Arguments;
  if (Details)
    for (auto [Given, Parameter] : zip(Details->Arguments, Kernel->Parameters))
      Arguments.push_back(passToKernel(
          S, Given,
          {.Kind = Step::Launched,
           .At = {Given.Defaulted ? From.Where : Given.Where, From.Stack},
           .Name = Kernel.name(),
           .Detail = Parameter.Name}));
  if (Arguments.size() < Kernel->Parameters.size())
    append_range(Arguments,
                 drop_begin(Ongoing.Infer.argumentsOf(Kernel, Side::Device),
                            Arguments.size()));

  Ongoing.Mem.settle(S);
  State Thread{S.Path, S.World};
  Ongoing.Budget.charge(Kernel, [&] {
    const SaveAndRestore Soft(Work.SoftLimit), Hard(Work.HardLimit);
    if (Details) {
      Work.SoftLimit = Work.Steps + budget::LaunchSoftLimit;
      Work.HardLimit =
          std::min(Work.HardLimit, Work.Steps + budget::LaunchHardLimit);
    }
    const SaveAndRestore HostLoops(Ongoing.Loops);
    // The kernel's conditions do not select among the host's iterations.
    if (Make.Logic.without(S.Path, 0, [&](const Poly *Subject) {
          return Subject->Newest >= Ongoing.Loops.Since;
        }) == S.Path)
      Ongoing.Loops.Since = ~0U;
    Frame(Ongoing, *Kernel.DeviceBody, *Launched.Launch)
        .run(Thread, Arguments, Make.unknown(Scalar::pointer()));
    if (Details && Work.isExhausted())
      Ongoing.Outcome.CutShort.push_back(&Kernel);
  });
  for (Atom *Index : Indices)
    Index->Kind = Atom::Unknown;
  if (Thread.Path == Never)
    return Details ? skip(S, Kernel, *Details) : void();
  // A device function's caller may have filled its shared memory.
  if (Kernel->Runs == ir::ExecutionSpace::Kernel)
    Ongoing.Unwritten.check(S, Thread, Launched.FirstTouch);
  S.World = std::move(Thread.World);
  for (const Region *Shared : make_second_range(Launched.Shared))
    Ongoing.Mem.release(S, *Shared, S.Path);
}

void Launches::skip(State &S, const Entity &Kernel, const Call &Details) {
  Ongoing.Unseen.apply(S, Kernel, Details,
                       Ongoing.Make.loss(Cause::Budget, Kernel.name()));
  Ongoing.Unwritten.noteUnseenWrites(S);
}

void Launches::launchUnseen(State &S, StringRef Name, const Call &Details,
                            bool Dereferences) {
  const Loss *Why = Ongoing.Make.loss(Cause::UnknownCall);
  Ongoing.Unseen.byUnorderedCall(S, Details);
  for (const Actual &Given : Details.Arguments) {
    if (Dereferences && Given.Type.is(TypeKind::Pointer) &&
        !Given.Type.element().is(TypeKind::Other))
      Ongoing.Events.access(
          S, {.At = Ongoing.here(Details.Where),
              .Through = {Ongoing.Mem.resolve(S, Given.Held), Given.Where},
              .By = Side::Device,
              .Api = Name,
              .NullAllowed = true});
    Ongoing.Mem.forgetReachable(S, Given.Held,
                                Given.Type.isObject() ? Given.Extent : ToEnd,
                                Given.Type.isObject(), Why);
  }
}

void Launches::announce(const State &S, const Entity *Kernel,
                        const Call &Details) {
  for (auto [Position, Given] : enumerate(Details.Arguments))
    if (Given.Type.is(TypeKind::Pointer) && !Given.Type->Reference)
      Ongoing.Events.emit(
          S, KernelArgument{Ongoing.here(Details.Where),
                            {Ongoing.Mem.resolve(S, Given.Held),
                             Given.Defaulted ? Details.Where : Given.Where},
                            Kernel,
                            static_cast<unsigned>(Position),
                            Given.Anywhere,
                            Ongoing.Options.RuledOut});
}

void Launches::launch(State &S, const Entity &Kernel, const Geometry &Shape,
                      const Call &Details) {
  const size_t Mark = Ongoing.Touches.mark();
  Ongoing.Strays.handOver(S, Kernel, Details);
  start(S, Kernel, Shape, Details);
  if (Ongoing.side() == Side::Host)
    Ongoing.Order.submit(
        S,
        {.At = Ongoing.here(Details.Where),
         .Name = Kernel.name(),
         .Stream = Ongoing.Order.laneOf(S, Shape.Stream, Details.Where.Module),
         .Kind = Job::Kernel},
        Mark);
}

void Launches::start(State &S, const Entity &Kernel, const Geometry &Shape,
                     const Call &Details) {
  ++Ongoing.Loops.Effects;
  announce(S, &Kernel, Details);
  // What the arguments point to may change before recorded work runs.
  if (S.World.Process.Recording)
    for (const Actual &Given : Details.Arguments)
      if (!Given.Type.isObject())
        Ongoing.Make.lose(Given.Held);
  if (Ongoing.Budget.shouldLaunch(S, Kernel, Details))
    return runThreads(S, Kernel, Shape, &Details);
  if (Kernel.DeviceBody)
    return skip(S, Kernel, Details);
  launchUnseen(S, Kernel.name(), Details, !Kernel->Defined && !Kernel->Broken);
  Ongoing.Variables.disturbDevice(
      S, Disturbance::AnyGlobal,
      Ongoing.Make.loss(Cause::UnknownCall, Kernel.name()));
}

void Launches::launchThrough(State &S, const Value *Kernel,
                             const Geometry &Shape, const Call &Details) {
  Values &Make = Ongoing.Make;
  Ongoing.split(
      S, Kernel->isOpaque() ? Make.unknown(Scalar::pointer()) : Kernel,
      [&](State &Part, const Alternative &A) {
        const Region *R = Make.regionOf(A.Number);
        if (R && R->Declared &&
            (*R->Declared)->Runs == ir::ExecutionSpace::Kernel) {
          launch(Part, *R->Declared, Shape, Details);
        } else {
          announce(Part, nullptr, Details);
          launchUnseen(Part, "the kernel", Details, /*Dereferences=*/true);
          Ongoing.Variables.disturbDevice(Part, Disturbance::AnyGlobal,
                                          Make.loss(Cause::UnknownCall));
        }
        return Values::opaque();
      });
}

} // namespace cuptr::engine
