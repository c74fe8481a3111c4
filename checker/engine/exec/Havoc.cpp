#include "checker/engine/exec/Run.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

const Value *Havoc::unknownResult(State &S, const Call &Details,
                                  const Loss *Why) {
  if (Details.ResultAddress)
    Ongoing.Mem.forget(S, Ongoing.Mem.resolve(S, Details.ResultAddress),
                       Details.ResultType && Details.ResultType->Size
                           ? static_cast<int64_t>(Details.ResultType->Size)
                           : ToEnd,
                       Why);
  return Details.ResultType.is(TypeKind::Pointer)
             ? Ongoing.Infer.pointer(Details.Result, Details.ResultType, Why)
             : Values::opaque();
}

static bool mayReturnPointers(const Call &Details) {
  return Details.ResultAddress || Details.ResultType.is(TypeKind::Pointer);
}

const Havoc::Ranges &Havoc::writtenRanges(TypeRef Class, const Summary &Does) {
  const auto [Entry, IsNew] =
      Written.try_emplace({Class.Module, Class.Id, &Does});
  Ranges &Found = Entry->second;
  auto Add = [&](uint64_t Offset, uint64_t Size) {
    const auto Begin = static_cast<int64_t>(Offset),
               End = static_cast<int64_t>(Offset + Size);
    if (!Found.empty() && Found.back().second == Begin)
      Found.back().second = End;
    else
      Found.emplace_back(Begin, End);
  };
  auto Walk = [&](auto &Self, TypeRef Type, uint64_t Offset) {
    TypeRef Element = Type;
    while (Element.is(TypeKind::Array))
      Element = Element.element();
    if (!Element.is(TypeKind::Record))
      return;
    // Members that we cannot place may be anywhere in it.
    if (Type->Fields.empty() || Type->Union)
      return Add(Offset, Type->Size);
    for (const ir::Field &Field : Type->Fields) {
      const TypeRef Inner = Type.other(Field.Type);
      const Member *Named = Ongoing.Whole.memberNamed(Type->Name, Field.Name);
      if (Named && Does.WrittenMembers.test(Named->Id))
        Add(Offset + Field.Offset, Inner->Size);
      else if (!Inner->Library)
        Self(Self, Inner, Offset + Field.Offset);
    }
  };
  if (IsNew)
    Walk(Walk, Class, 0);
  return Found;
}

void Havoc::forgetWritten(State &S, const Target &T, TypeRef Pointee,
                          int64_t Extent, Usage How, const Summary &Does,
                          const Loss *Why) {
  Memory &Mem = Ongoing.Mem;
  if (!hasAny(How, Usage::Written | Usage::Overwritten) ||
      T.Base->Kind == Region::Literal)
    return;
  if (hasAny(How, Usage::Overwritten) || !Pointee.is(TypeKind::Record) ||
      !Pointee->Size)
    return Mem.forget(S, T, Extent, Why,
                      Extent <= 8 ? Memory::Intent::Meant
                                  : Memory::Intent::Reachable);
  auto Forget = [&](int64_t Begin, int64_t Bytes) {
    Target Part = T;
    Part.Offset = Ongoing.Make.Math.add(T.Offset, Begin);
    Mem.forget(S, Part, Bytes, Why, Memory::Intent::Reachable);
  };
  for (const auto &[Begin, End] : writtenRanges(Pointee, Does))
    Forget(Begin, End - Begin);
  // More elements may follow, or the rest of a derived class.
  if (const auto Size = static_cast<int64_t>(Pointee->Size); Extent > Size)
    Forget(Size, Extent == ToEnd ? ToEnd : Extent - Size);
}

void Havoc::applyToArgument(State &S, const Actual &Given, ParameterUsage How,
                            const Summary &Does, const Loss *Why) {
  struct Reached {
    const Value *Address;
    TypeRef Pointee;
    int64_t Extent;
    Usage How;
  };
  Memory &Mem = Ongoing.Mem;
  SmallVector<Reached, 8> Work{
      {Given.Held,
       Given.Type.is(TypeKind::Pointer) ? Given.Type.element() : Given.Type,
       Given.Extent, How.Direct}};
  SmallPtrSet<const Poly *, 8> Done;
  const bool Registers = Does.Registers && Ongoing.side() == Side::Host;
  const bool GoesDeeper =
      Registers ||
      hasAny(How.Indirect, Usage::Written | Usage::Overwritten | Usage::Kept);
  while (!Work.empty()) {
    const Reached Next = Work.pop_back_val();
    const bool IsKept = hasAny(Next.How, Usage::Kept);
    for (const Target &T : Mem.resolve(S, Next.Address).Targets) {
      if (!T.Base || !T.Base->hasContents())
        continue;
      if (GoesDeeper)
        Mem.forEachValue(S, T, Next.Extent, [&](const Value *Held) {
          for (const Alternative &A : Held->Alternatives)
            if (const Region *R =
                    A.Number->base() ? A.Number->base()->Target : nullptr;
                R && Done.insert(A.Number).second)
              Work.push_back(
                  {Ongoing.Make.of(A.Number),
                   A.Number == R->Address->Alone ? R->Type : TypeRef(), ToEnd,
                   How.Indirect});
        });
      if (Registers ||
          (IsKept && Does.UnreadCode && Ongoing.side() == Side::Host))
        Mem.mayRegister(S, *T.Base, S.Path,
                        Registers ? Ongoing.Make.loss(Cause::MaybeRegistered)
                                  : Does.UnreadCode);
      forgetWritten(S, T, Next.Pointee, Next.Extent, Next.How, Does, Why);
    }
    if (IsKept && !(Next.Address == Given.Held && Given.Type.isObject()))
      Ongoing.Make.lose(Next.Address, Why);
  }
}

void Havoc::apply(State &S, const Entity &Callee, const Call &Details,
                  const Loss *Why) {
  const Summary &Does = Ongoing.summaryOf(Callee);
  if (Ongoing.isOpenToCallers(S.Path))
    Ongoing.Outcome.Skipped.note(Callee, modesOf(Ongoing, S, Callee, Details));
  for (auto [Position, Given] : enumerate(Details.Arguments)) {
    if (!Given.Held->holdsPointer())
      continue;
    ParameterUsage How = Does.usageOf(Position);
    // A kernel's own accesses are the device's.
    const Side Own = Callee->Runs == ir::ExecutionSpace::Kernel
                         ? Side::Device
                         : Ongoing.side();
    if (hasAny(How.Direct, Usage::Accessed))
      Ongoing.Events.noteUse(Ongoing.Mem.resolve(S, Given.Held), Own);
    if (hasAny(How.Direct, Usage::SentToDevice))
      Ongoing.Events.noteUse(Ongoing.Mem.resolve(S, Given.Held), Side::Device);
    if (Given.isReadOnly() && How.Direct == Usage::Anything)
      How.Direct &= ~(Usage::Written | Usage::Overwritten);
    // A pointer that comes back as an unknown is a way into its memory.
    for (Usage *Set : {&How.Direct, &How.Indirect})
      if (hasAny(*Set, Usage::Returned) && mayReturnPointers(Details))
        *Set |= Usage::Kept;
    applyToArgument(S, Given, How, Does, Why);
  }
  Ongoing.Tagged.forget(S.Path, [&](const Member &Tag) {
    return Does.WrittenMembers.test(Tag.Id) || (Does.UnreadCode && !Tag.Sealed);
  });

  Ongoing.Variables.disturbThoseOf(S, Callee, Why);
  if (Does.UnreadCode)
    Ongoing.Variables.disturb(S, Disturbance::OtherFiles, Does.UnreadCode);
}

const Value *Havoc::bySummaries(State &S, ArrayRef<const Entity *> Callees,
                                const Call &Details) {
  const Loss *Why = Ongoing.Make.loss(Cause::Budget, Callees[0]->name());
  for (const Entity *Callee : Callees) {
    apply(S, *Callee, Details, Why);
    bySummary(S, Ongoing.summaryOf(*Callee));
    // It may select another device.
    if (const Summary &Does = Ongoing.summaryOf(*Callee);
        Does.UnreadCode || Does.TouchesCuda)
      S.World.Process.forgetContext();
  }
  return unknownResult(S, Details, Why);
}

const Value *Havoc::byUnknownCode(State &S, const Call &Details,
                                  const Entity *Callee) {
  Memory &Mem = Ongoing.Mem;
  const Loss *Why =
      Ongoing.Make.loss(Cause::UnknownCall, Callee ? Callee->name() : "");
  for (const Actual &Given : Details.Arguments) {
    Mem.forgetReachable(S, Given.Held, Given.Extent, Given.isReadOnly(), Why,
                        [&](const Region &R) {
                          Ongoing.Tagged.forget(R);
                          if (Ongoing.side() == Side::Host)
                            Mem.mayRegister(S, R, S.Path, Why);
                        });
    // What it returns or builds may be a way into its arguments.
    if (mayReturnPointers(Details) && !Given.isReadOnly())
      Ongoing.Make.lose(Given.Held, Why);
  }

  Ongoing.Variables.disturb(S, Disturbance::OtherFiles, Why);
  byAnyCall(S);
  S.World.Process.forgetContext();
  return unknownResult(S, Details, Why);
}

void Havoc::byOpaqueCode(State &S, const Call &Details, bool IsBroken) {
  const Loss *Why =
      Ongoing.Make.loss(IsBroken ? Cause::UnreadCode : Cause::UnknownValue);
  for (const Actual &Given : Details.Arguments)
    Ongoing.Mem.forgetReachable(S, Given.Held, Given.Extent, /*ReadOnly=*/false,
                                Why, [&](const Region &R) {
                                  Ongoing.Tagged.forget(R);
                                  if (IsBroken)
                                    Ongoing.Mem.mayRegister(S, R, S.Path, Why);
                                });
  if (!IsBroken)
    return;
  Ongoing.Variables.disturb(S, Disturbance::AnyGlobal, Why);
  byAnyCall(S);
  S.World.Process.forgetContext();
}

/// Library code may run Function at any time.
void Havoc::distrustEffectsOf(State &S, const Entity &Function,
                              const Loss *Why) {
  Ongoing.Variables.disturbThoseOf(S, Function, Why);
  bySummary(S, Ongoing.summaryOf(Function));
  for (const unsigned Id : Ongoing.summaryOf(Function).WrittenGlobals)
    Ongoing.Mem.escape(
        S, *Ongoing.Variables.storageOf(Ongoing.Whole.Entities[Id]), Why);
}

void Havoc::handOver(State &S, const Actual &Given) {
  const Loss *Why = Ongoing.Make.loss(Cause::UnmodelledLibrary);
  if (const TypeRef Type = Given.Type ? Given.Type.referent() : TypeRef())
    for (const ir::Hook &Hook : Type->Hooks)
      if (Hook.Kind == ir::Hook::CallOperator)
        distrustEffectsOf(S, Ongoing.resolve(Type.Module, Hook.Function), Why);
  // It copies an object, and cannot write what is constant.
  const bool IsSafe =
      Given.isReadOnly() ||
      (Given.Type && (Given.Type->Reference || Given.Type.isObject()));
  const Region *Own = IsSafe ? Ongoing.Make.regionOf(Given.Held) : nullptr;
  SmallVector<const Region *, 4> Reached;
  Ongoing.Mem.forgetReachable(S, Given.Held, Given.Extent, Given.isReadOnly(),
                              Why,
                              [&](const Region &R) { Reached.push_back(&R); });
  for (const Region *R : Reached)
    if (R->Memory == Space::Code)
      distrustEffectsOf(S, *R->Declared, Why);
    else if (R != Own)
      Ongoing.Mem.escape(S, *R, Why);
}

const Value *Havoc::byLibrary(State &S, const Entity &Callee,
                              const Call &Details) {
  Memory &Mem = Ongoing.Mem;
  const Loss *Why = Ongoing.Make.loss(Cause::UnmodelledLibrary, Callee.name());
  byLibraryCall(S, Callee, Details);
  for (auto [Position, Given] : enumerate(Details.Arguments)) {
    const bool IsThis = Callee->Method && Position == 0;
    const TypeRef Pointee =
        Given.Type.is(TypeKind::Pointer) ? Given.Type.element() : TypeRef();
    // Small classes such as `__half` are read and written by their operators.
    if (Pointee && (IsThis || Given.Type->Reference) && Pointee->Size <= 16 &&
        Pointee->Size > 0 && StringRef(Pointee->Tag).starts_with("__") &&
        Pointee->Arguments.empty())
      Ongoing.Events.access(
          S, {.At = Ongoing.here(Details.Where),
              .Through = {Mem.resolve(S, Given.Held), Given.Where},
              .By = Ongoing.side(),
              .Writes = !Given.isReadOnly(),
              .Align = Pointee->Align,
              .Type = Pointee,
              .Bytes = Ongoing.Make.Math.constant(
                  static_cast<int64_t>(Pointee->Size))});
    if ((IsThis && Given.isReadOnly()) || !Given.Held->holdsPointer())
      continue;
    if (Callee.isThirdParty())
      Mem.forgetReachable(
          S, Given.Held, Given.Extent, Given.isReadOnly(), Why,
          [&](const Region &R) { Mem.mayRegister(S, R, S.Path, Why); });
    const bool IsCallback = Pointee && Pointee.is(TypeKind::Other);
    const bool MayBeCalled =
        IsCallback ||
        any_of(Given.Type.referent()->Hooks, [](const ir::Hook &Member) {
          return Member.Kind == ir::Hook::CallOperator;
        });
    if (IsThis || (Callee->ExternC && !IsCallback && Given.Extent != ToEnd) ||
        (Ongoing.side() == Side::Device && !MayBeCalled))
      Mem.forgetReachable(S, Given.Held, Given.Extent, Given.isReadOnly(), Why);
    else
      handOver(S, Given);
  }
  if (Details.ResultType &&
      Ongoing.Whole.Library.isStatusType(Details.ResultType->Tag) &&
      !Details.ResultAddress)
    return Ongoing.Make.constant(0);
  return unknownResult(S, Details, Why);
}

} // namespace cuptr::engine
