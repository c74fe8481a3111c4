// Calls: which to follow, and what the others may have done.
#include "checker/engine/exec/Interpreter.h"
#include "checker/engine/library/LibraryCall.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

constexpr unsigned MaxDepth = 64;
/// Accessors and the like are followed whatever the budget says.
constexpr uint64_t TinyWeight = 120;
/// Host code that has nothing to do with CUDA is followed only up to this size.
constexpr uint64_t PlainWeight = 3000;
/// The steps that all calls of one function may take in a run.
constexpr uint64_t PlainAllowance = 15'000, CudaAllowance = 80'000;

static bool holdsCudaMemory(const Value *V) {
  return any_of(V->Alternatives, [](const Alternative &A) {
    const Symbol *Base = A.Number->base();
    return Base && Base->Target && Base->Target->Memory > Space::Pageable &&
           Base->Target->Memory <= Space::Shadow;
  });
}

static bool isHostBuffer(const Actual &Given) {
  const Symbol *Base =
      Given.Held->only() ? Given.Held->only()->base() : nullptr;
  const Region *R = Base ? Base->Target : nullptr;
  return R && R->Kind == Region::Allocated && R->Memory == Space::Pageable &&
         !R->Family->Reported && Given.Type.is(TypeKind::Pointer) &&
         !Given.Type.element().isObject() && Given.Type.element()->Size != 1;
}

bool Interpreter::shouldFollow(const State &S, const Entity &Callee,
                               const Call &Details) {
  unsigned Recursion = 0;
  for (const Activation *Outer = Stack; Outer; Outer = Outer->Caller)
    Recursion += Outer->Function == &Callee;
  if (Depth >= MaxDepth || Recursion >= 2)
    return false;
  const uint64_t Cost = Spent.lookup(&Callee);
  if (Callee.Weight <= TinyWeight && Cost < 4 * CudaAllowance && !Recursion)
    return Steps < SoftLimit + PlainAllowance;
  // A host buffer on its way towards CUDA is what we are here for. A launcher
  // that forwards its arguments takes the pointer by reference.
  auto CarriesHostBuffer = [&](Actual Given) {
    if (Given.Type && Given.Type->Reference &&
        Given.Type.element().is(TypeKind::Pointer)) {
      const Pointer At = Make.resolve(Given.Held, S.Path);
      const std::optional<Stretch> Found =
          At.single() ? Mem.stretchAt(S, *At.single()) : std::nullopt;
      if (Found && Found->Held)
        Given = {Found->Held, Given.Type.element()};
    }
    return isHostBuffer(Given);
  };
  if (side() == Side::Host && Callee.TouchesCuda &&
      Steps < SoftLimit + 3 * CudaAllowance &&
      any_of(Details.Arguments, CarriesHostBuffer))
    return Cost < 2 * CudaAllowance;
  if (Steps > SoftLimit)
    return false;
  if (side() == Side::Device)
    return Cost < (any_of(
                       Details.Arguments,
                       [](const Actual &A) { return A.Held->holdsPointer(); })
                       ? CudaAllowance
                       : PlainAllowance);
  if (Callee.TouchesCuda)
    return Cost < CudaAllowance;
  if (Cost >= PlainAllowance)
    return false;
  bool Relevant = Callee.Weight <= PlainWeight || Callee.CallsUnknown;
  for (const Actual &Given : Details.Arguments) {
    Relevant |= holdsCudaMemory(Given.Held);
    if (!Relevant && Given.Held->holdsPointer())
      for (const Target &T : Make.resolve(Given.Held, S.Path).Targets)
        Mem.forEachValue(S, T, Given.Extent, [&](const Value *V) {
          Relevant |= holdsCudaMemory(V);
        });
  }
  return Relevant;
}

const Value *Interpreter::follow(State &S, const Entity &Callee,
                                 const Call &Details) {
  SmallVector<const Value *, 8> Arguments;
  for (auto [Given, Parameter] : zip(Details.Arguments, Callee->Parameters)) {
    Step Move{.Kind = Given.Defaulted ? Step::Defaulted : Step::Passed,
              .At = here(Given.Where),
              .Name = Callee.name(),
              .Detail = Parameter.Name};
    // A C caller and the definition may disagree about what is an object.
    if (Given.Type.isObject() != Callee.type(Parameter.Type).isObject())
      Arguments.push_back(Values::opaque());
    else
      Arguments.push_back(Callee->Library ? Given.Held
                                          : Make.moved(Given.Held, Move));
  }
  const uint64_t Start = Steps;
  const Value *Result =
      invoke(S, *Callee.body(side()), {Stack, &Callee, Details.Where, side()},
             Arguments, Details.ResultAddress);
  Spent[&Callee] += Steps - Start;
  return Result;
}

const Value *Interpreter::call(State &S, const Entity &Callee,
                               const Call &Details) {
  if (Callee.Api) {
    Effects +=
        side() == Side::Host &&
        (Callee.TouchesCuda || Callee.Api->Allocate || Callee.Api->Release);
    return LibraryCall(*this, S, Callee, Details).run();
  }
  // Calling a kernel without launching it does not run it.
  if (Callee->Runs == ir::Target::Kernel)
    return callUnknown(S, &Callee, Details);
  if (!Callee.body(side()))
    return Callee->Library ? callLibrary(S, Callee, Details)
                           : callUnknown(S, nullptr, Details);
  return shouldFollow(S, Callee, Details) ? follow(S, Callee, Details)
                                          : callUnknown(S, &Callee, Details);
}

const Value *Interpreter::unknownResult(State &S, const Call &Details) {
  if (Details.ResultAddress)
    Mem.forget(S, Make.resolve(Details.ResultAddress, S.Path),
               Details.ResultType && Details.ResultType->Size
                   ? static_cast<int64_t>(Details.ResultType->Size)
                   : ToEnd);
  if (!Details.ResultType.is(TypeKind::Pointer))
    return Values::opaque();
  const Value *Known = inferredPointer(Details.ResultOrigin);
  return Known ? Known : Make.unknown(Scalar::of(Details.ResultType));
}

static bool isReadOnly(const Actual &Given) {
  return Given.Type.is(TypeKind::Pointer) && Given.Type->ConstPointee;
}

/// Skipped is a function whose code is known, but not worth following.
const Value *Interpreter::callUnknown(State &S, const Entity *Skipped,
                                      const Call &Details) {
  const bool Unread = !Skipped || Skipped->CallsUnknown;
  const bool MayRegister =
      side() == Side::Host &&
      (Unread || (Skipped->TouchesCuda && Whole.RegistersMemory));
  for (const Actual &Given : Details.Arguments) {
    Mem.forgetReachable(S, Given.Held, Given.Extent, isReadOnly(Given),
                        [&](Region &R) {
                          if (MayRegister)
                            R.Family->RegisteredWhen = Always;
                        });
    // What it returns or builds may be a way into its arguments.
    if (Details.ResultAddress || Details.ResultType.is(TypeKind::Pointer))
      if (!isReadOnly(Given))
        Make.lose(Given.Held);
  }
  if (Skipped) {
    disturbGlobalsOf(S, *Skipped);
    Mem.Modes.noteSkippedCall();
  }
  if (Unread)
    disturbGlobals(S, /*Everything=*/false);
  if (Unread || Skipped->TouchesCuda)
    DeviceSince = Make.regionCount();
  return unknownResult(S, Details);
}

void Interpreter::distrustEffectsOf(State &S, const Entity &Function) {
  disturbGlobalsOf(S, Function);
  for (auto [Variable, Written] : Whole.globalsReachedBy(Function))
    if (Written)
      regionOf(*Variable,
               Variable->isDeviceVariable() ? Side::Device : Side::Host)
          ->Untracked = true;
}

/// A library keeps Given, and may use it, or call it, at any time.
void Interpreter::handOver(State &S, const Actual &Given) {
  if (const TypeRef Type = Given.Type ? Given.Type.referent() : TypeRef())
    for (const ir::Hook &Hook : Type->Hooks)
      if (Hook.Kind == ir::Hook::CallOperator)
        distrustEffectsOf(S,
                          *Whole.unitOf(Type.Module).Entities[Hook.Function]);
  const bool ByAddress =
      Given.Type && (Given.Type->Reference || Given.Type.isObject());
  const Region *Own = ByAddress && Given.Held->only()
                          ? Make.regionOf(Given.Held->only())
                          : nullptr;
  SmallVector<const Entity *, 1> Callbacks;
  Mem.forgetReachable(
      S, Given.Held, Given.Extent, isReadOnly(Given), [&](Region &R) {
        if (R.Memory == Space::Code)
          Callbacks.push_back(R.Declared);
        else if (&R != Own && !(isReadOnly(Given) && Given.Held->only() &&
                                Given.Held->only()->base() == R.Address))
          R.Untracked = true;
      });
  for (const Entity *Callback : Callbacks)
    distrustEffectsOf(S, *Callback);
}

/// A library function without a model. It cannot see the program's globals.
const Value *Interpreter::callLibrary(State &S, const Entity &Callee,
                                      const Call &Details) {
  const StringRef Name = Callee->Qualified;
  const bool IsThirdParty =
      Name.contains("::") &&
      none_of(ArrayRef<StringRef>{"std::", "__", "thrust::", "cub::"},
              [&](StringRef Prefix) { return Name.starts_with(Prefix); });
  for (auto [Position, Given] : enumerate(Details.Arguments)) {
    const bool IsThis = Callee->Method && Position == 0;
    const TypeRef Pointee =
        Given.Type.is(TypeKind::Pointer) ? Given.Type.element() : TypeRef();
    // Small classes such as `__half` are read and written by their operators.
    if ((IsThis || (Pointee && Given.Type->Reference)) && Pointee &&
        Pointee->Size <= 16 && Pointee->Size > 0 &&
        StringRef(Pointee->Tag).starts_with("__") && Pointee->Arguments.empty())
      access(S, {.At = here(Details.Where),
                 .Through = {Make.resolve(Given.Held, S.Path), Given.Where},
                 .By = side(),
                 .Writes = !isReadOnly(Given),
                 .Align = Pointee->Align,
                 .Type = Pointee});
    if ((IsThis && isReadOnly(Given)) || !Given.Held->holdsPointer())
      continue;
    if (IsThirdParty)
      Mem.forgetReachable(S, Given.Held, Given.Extent, isReadOnly(Given),
                          [](Region &R) { R.Family->RegisteredWhen = Always; });
    const bool IsCallback = Pointee && Pointee.is(TypeKind::Other);
    if (IsThis || (Callee->ExternC && !IsCallback && Given.Extent != ToEnd) ||
        side() == Side::Device)
      Mem.forgetReachable(S, Given.Held, Given.Extent, isReadOnly(Given));
    else
      handOver(S, Given);
  }
  if (Details.ResultType &&
      Whole.Library.isStatusType(Details.ResultType->Tag) &&
      !Details.ResultAddress)
    return Make.constant(0);
  return unknownResult(S, Details);
}

const Value *Interpreter::callThrough(State &S, const Value *Callee,
                                      const Call &Details) {
  if (Callee->isOpaque() ||
      notify(S, IndirectCall{here(Details.Where),
                             {Make.resolve(Callee, S.Path), Details.Where}}))
    return callUnknown(S, nullptr, Details);
  return split(S, Callee, [&](State &Part, const Alternative &A) {
    const Region *R = Make.regionOf(A.Number);
    return R && R->Memory == Space::Code ? call(Part, *R->Declared, Details)
                                         : callUnknown(Part, nullptr, Details);
  });
}

const Value *Interpreter::callVirtual(State &S, const Entity &Method,
                                      StringRef Key, Call Details) {
  const Actual Object = Details.Arguments[0];
  const Access Read{
      .At = here(Details.Where),
      .Through = {Make.resolve(Object.Held, S.Path), Object.Where},
      .By = side()};
  access(S, Read);
  const Value *Table = Make.restrict(
      Mem.load(S, Read.Through.Address, Scalar::pointer()), S.Path);
  if (Table->isOpaque() ||
      notify(S, IndirectCall{Read.At,
                             {Make.resolve(Table, S.Path), Details.Where},
                             &Method}))
    return callUnknown(S, nullptr, Details);
  return split(S, Table, [&](State &Part, const Alternative &A) {
    const Region *R = Make.regionOf(A.Number);
    if (R && R->Memory == Space::VTable)
      for (const ir::VirtualEntry &Entry : (*R->Declared)->Entries)
        if (Entry.Key == Key &&
            static_cast<int64_t>(Entry.Subobject) == A.Number->Constant) {
          Details.Arguments[0].Held = Make.offset(
              Make.restrict(Object.Held, Part.Path),
              static_cast<int64_t>(Entry.Overrider - Entry.Subobject));
          Details.Arguments[0].Extent = ToEnd;
          return call(Part, *R->Declared->In->Entities[Entry.Function],
                      Details);
        }
    Details.Arguments[0] = Object;
    Details.Arguments[0].Extent = ToEnd;
    return callUnknown(Part, nullptr, Details);
  });
}

} // namespace cuptr::engine
