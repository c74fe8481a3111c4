#include "checker/engine/exec/Run.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

/// What `cudaMalloc` and its kin promise.
constexpr uint32_t AllocationAlign = 256;

/// The kind that a warning may rest on here.
Space Inference::reliableKind(const Pointees &Anywhere) const {
  const Space Memory =
      Ongoing.Options.RuledOut ? Space::Unknown : Anywhere.memory();
  // Device code that runs on its own may serve a launch that we have not read.
  const Launches::Grid *Threads = Ongoing.Kernels.running();
  return Memory == Space::Pageable && Ongoing.side() == Side::Device &&
                 !(Threads && Threads->Launch->Call)
             ? Space::Unknown
             : Memory;
}

const Region *Inference::newRegion(const Pointees &Anywhere, Space Memory,
                                   Atom *Address) {
  const bool IsKnown = Memory != Space::Unknown;
  return Ongoing.Make.newRegion(
      {.Memory = Memory,
       .Interior = Anywhere.Interior || !IsKnown || !Anywhere.Allocator,
       .Address = Address,
       .Name = IsKnown ? Anywhere.Name : "",
       .Origin = {IsKnown ? Anywhere.Where : SourceRef()},
       .Allocator = IsKnown ? Anywhere.Allocator : nullptr,
       .Inferred = &Anywhere});
}

const Value *Inference::pointer(const Pointees *Anywhere, TypeRef Type,
                                const Loss *Why) {
  Values &Make = Ongoing.Make;
  if (!Anywhere)
    return Make.unknown(Scalar::of(Type), /*Uniform=*/false, Why);
  const Space Memory = reliableKind(*Anywhere);
  const uint32_t Align = std::max(
      Memory == Space::Unknown || Anywhere->Interior ? 1 : Anywhere->Align,
      std::min(Scalar::of(Type).PointeeAlign, 4U));
  Atom *Address = Make.Math.newAtom(Atom::Address, {0, HighestAddress},
                                    Congruence::of(Align, 0));
  Address->Why = Why;
  return Make.addressOf(newRegion(*Anywhere, Memory, Address));
}

static unsigned bornAt(const Poly *Number) {
  unsigned Born = 0;
  Number->forEachAtom(
      [&](const Atom *Part) { Born = std::max(Born, Part->Born); });
  return Born;
}

static bool isUnexplained(const Poly *Number) {
  const Atom *Base = Number->base();
  const Region *R = Base ? Base->Target : nullptr;
  return Base && (!R || (R->Kind == Region::Symbolic &&
                         R->Memory == Space::Unknown && !R->Inferred));
}

bool Inference::mayReplace(const Pointees &Anywhere, TypeRef Type) {
  // An object on the host keeps its region, and so the contents that we know.
  return (Anywhere.Kinds.isKnown() || Anywhere.OwnOrSupplied) &&
         !(Anywhere.Kinds.has(Space::Pageable) &&
           Type.element()->Kind != TypeKind::Void &&
           holdsPointers(Type.element()));
}

const Poly *Inference::replace(const Poly *Unknown, const Pointees &Anywhere,
                               TypeRef Type) {
  const Poly *&Known = Replacements[{Unknown, Anywhere.Kinds.bits()}];
  if (!Known) {
    const Atom *Old = Unknown->base();
    Known = pointer(&Anywhere, Type, Old->Why)->only();
    Known->base()->Born = bornAt(Unknown);
    Known->base()->Uniform = Old->Uniform && Unknown == Old->Alone;
  }
  return Known;
}

const Value *Inference::refine(const Value *V, const Pointees *Anywhere,
                               TypeRef Type, StringRef Place) {
  if (!Anywhere || V->isOpaque())
    return V;
  Values &Make = Ongoing.Make;
  SmallVector<Alternative, 2> Refined(V->Alternatives);
  bool Changed = false;
  for (Alternative &A : Refined) {
    if (isUnexplained(A.Number) && mayReplace(*Anywhere, Type))
      A = {A.When, replace(A.Number, *Anywhere, Type)};
    const Atom *Base = A.Number->base();
    if (!A.History && Base && Base->Target && Base->Target->Inferred) {
      Changed = true;
      A.History = Make.keep(Step{.Kind = Step::Inferred,
                                 .At = Ongoing.here(Make.Here),
                                 .Name = Place});
    }
  }
  return Changed ? Make.keep(Value{Make.keep(ArrayRef<Alternative>(Refined))})
                 : V;
}

const Value *Inference::asMember(const Value *V, const Member &Field,
                                 const Pointees *Anywhere, TypeRef Type) {
  SmallVector<Alternative, 2> Own;
  for (auto [Index, A] : enumerate(V->Alternatives)) {
    const Region *R = A.Number->base() ? A.Number->base()->Target : nullptr;
    // With no history, it comes from unknown bytes and not from a store.
    if (A.History || !R || !R->Inferred || R->Memory == Space::Unknown ||
        InferredFor.try_emplace(R, &Field).first->second == &Field)
      continue;
    const Poly *&Reading = OtherReadings[{R, &Field}];
    if (!Reading)
      Reading = pointer(Anywhere, Type, R->Address->Why)->only();
    if (Own.empty())
      append_range(Own, V->Alternatives);
    Own[Index].Number = Reading;
  }
  return Own.empty() ? V : Ongoing.Make.choice(Own);
}

const Value *Inference::assume(const Poly *Unknown, Space Memory,
                               StringRef Name) {
  Values &Make = Ongoing.Make;
  const Poly *&Known =
      Replacements[{Unknown, ~static_cast<unsigned>(Memory) >> 1}];
  if (!Known) {
    Known = Make.unknown(Scalar::pointer())->only();
    Known->base()->Born = bornAt(Unknown);
    Make.newRegion({.Memory = Memory,
                    .Interior = true,
                    .Address = Known->base(),
                    .Name = Name,
                    .Origin = Ongoing.here(Make.Here)});
  }
  return Make.of(Known);
}

SmallVector<const Value *, 8> Inference::argumentsOf(const Entity &Function,
                                                     Side Runs) {
  Values &Make = Ongoing.Make;
  const bool IsKernel = Function->Runs == ir::ExecutionSpace::Kernel;
  // A device function's arguments may differ from thread to thread.
  const bool Uniform = IsKernel || Function->Runs == ir::ExecutionSpace::Host;
  const bool NoLaunchInSight =
      IsKernel && !Function.Callers && !Function.AddressTaken &&
      !Ongoing.Known.Pointers.isNamedByBrokenCode(Function);
  const Loss *Why =
      Make.keep(Function.Callers ? Loss{Cause::Budget, Function.where()}
                                 : Loss{Cause::OutsideTheScan, Function.where(),
                                        Function.name()});
  SmallVector<const Value *, 8> Arguments;
  for (const ir::Parameter &Parameter : Function->Parameters) {
    const TypeRef Type = Function.type(Parameter.Type);
    if (NoLaunchInSight && Type.is(TypeKind::Pointer)) {
      Atom *Address = Make.Math.newAtom(Atom::Address, {0, HighestAddress},
                                        Congruence::of(AllocationAlign, 0));
      Address->Uniform = true;
      Address->Why = Why;
      Arguments.push_back(Make.of(Address->Alone));
    } else {
      Arguments.push_back(
          Make.unknown(Type.isObject() ? Scalar::pointer() : Scalar::of(Type),
                       Uniform, Why));
    }
  }
  // What the callers pass counts as known, but earns no warning here: another
  // argument may say what kind it is, and a mistake would be the caller's.
  const Body &Code = *Function.body(Runs);
  const Clone *Context = Ongoing.Known.Pointers.cloneOf(Code, Runs);
  for (auto [Index, I] : enumerate(Ongoing.routineOf(Code).Code))
    if (const Pointees *Anywhere =
            Context && I.Kind == ir::Op::Param && I.Ref < Arguments.size()
                ? Context->pointeesOf(Index)
                : nullptr)
      if (Atom *Address = Arguments[I.Ref]->only()->base();
          Address && !Address->Target)
        newRegion(*Anywhere, Space::Unknown, Address);
  return Arguments;
}

} // namespace cuptr::engine
