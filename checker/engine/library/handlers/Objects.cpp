// Constructs, destroys and calls the user's objects, as library code would.
#include "checker/engine/library/handlers/Handlers.h"

using namespace llvm;
using cuptr::ir::Hook;
using cuptr::ir::TypeKind;

namespace cuptr::engine::handlers {

const Entity *hookOf(LibraryCall &C, TypeRef Type, Hook::Role Role,
                     std::optional<size_t> Arguments) {
  const Entity *Found = nullptr;
  for (const Hook &Candidate :
       Type ? ArrayRef(Type->Hooks) : ArrayRef<Hook>()) {
    const Entity *Function =
        C.Ongoing.Whole.unitOf(Type.Module).Entities[Candidate.Function];
    if (Candidate.Kind != Role ||
        (Arguments &&
         (*Function)->Parameters.size() != *Arguments + (*Function)->Method))
      continue;
    if (Found)
      return nullptr;
    Found = Function;
  }
  return Found;
}

static const Value *load(LibraryCall &C, State &S, const Actual &Given) {
  if (!Given.Type || !Given.Type->Reference ||
      Given.Type.element().isObject() ||
      Given.Type.element().is(TypeKind::Other))
    return Given.Held;
  const Access Read{.At = C.site(),
                    .Through = {C.Mem.resolve(S, Given.Held), Given.Where},
                    .By = C.Ongoing.side(),
                    .Api = C.Callee.name()};
  C.Ongoing.Events.access(S, Read);
  return C.Make.restrict(
      C.Mem.load(S, Read.Through.Address, Scalar::of(Given.Type.element())),
      S.Path);
}

const Value *valueOf(LibraryCall &C, const Actual &Given) {
  return load(C, C.S, Given);
}

static Actual adapt(LibraryCall &C, State &S, Actual Given, TypeRef Wanted) {
  const TypeRef Have = Given.Type ? Given.Type.referent() : TypeRef();
  const bool ByAddress = Have && (Given.Type->Reference || Have.isObject());
  if (Have &&
      Wanted.referent().is(TypeKind::Record) != Have.is(TypeKind::Record)) {
    // A conversion runs that we cannot see.
    C.Ongoing.Unseen.handOver(S, Given);
    Given.Held = C.Make.unknown(Scalar::pointer());
  } else if (Wanted->Reference && Have && !ByAddress) {
    const Value *Copy = C.Make.addressOf(
        C.Make.newRegion({.Kind = Region::Temporary, .CreatedWhen = S.Path}));
    C.Mem.store(S, Copy, Given.Held, Scalar::of(Have));
    Given.Held = Copy;
  } else if (Wanted.isObject() && Have && Given.Type->Reference) {
    const Value *Copy = C.Make.addressOf(
        C.Make.newRegion({.Kind = Region::Temporary, .CreatedWhen = S.Path}));
    if (Wanted->Trivial && Wanted->Name == Have->Name)
      C.Mem.copy(S, C.Mem.resolve(S, Copy), C.Mem.resolve(S, Given.Held),
                 C.Make.Math.constant(static_cast<int64_t>(Wanted->Size)));
    else
      C.Mem.forgetReachable(S, Given.Held, Given.Extent,
                            Given.Type->ConstPointee);
    Given.Held = Copy;
  } else if (!Wanted->Reference) {
    Given.Held = load(C, S, Given);
  }
  Given.Type = Wanted;
  return Given;
}

const Value *callAdapted(LibraryCall &C, State &S, const Entity &Function,
                         ArrayRef<Actual> Arguments,
                         const Value *ResultAddress) {
  Call Inner{.Where = C.Details.Where,
             .ResultType = Function.type(Function->Type)};
  if (Inner.ResultType.isObject())
    Inner.ResultAddress =
        ResultAddress ? ResultAddress : C.Make.unknown(Scalar::pointer());
  for (auto [Given, Parameter] : zip(Arguments, Function->Parameters))
    Inner.Arguments.push_back(
        adapt(C, S, Given, Function.type(Parameter.Type)));
  return C.Ongoing.Functions.call(S, Function, Inner);
}

void construct(LibraryCall &C, const Value *Address, TypeRef Type,
               ArrayRef<Actual> Arguments, bool Move) {
  const auto Size = static_cast<int64_t>(Type->Size);
  const Pointer Object = C.Mem.resolve(C.S, Address);
  if (!Type.isObject() && Arguments.size() == 1)
    return C.Mem.store(C.S, Object, adapt(C, C.S, Arguments[0], Type).Held,
                       Scalar::of(Type));
  const bool IsCopy = Arguments.size() == 1 && Arguments[0].Type &&
                      Arguments[0].Type.referent()->Name == Type->Name;
  if (IsCopy && Type->Trivial)
    return C.Mem.copy(C.S, Object, C.Mem.resolve(C.S, Arguments[0].Held),
                      C.Make.Math.constant(Size));
  const Entity *Constructor =
      !IsCopy ? hookOf(C, Type, Hook::Constructor, Arguments.size())
      : Move  ? hookOf(C, Type, Hook::MoveConstructor, 1)
              : nullptr;
  if (IsCopy && !Constructor && !(Move && !Type->Arguments.empty()))
    Constructor = hookOf(C, Type, Hook::CopyConstructor, 1);
  if (Constructor) {
    SmallVector<Actual, 4> All{{Address, {}, C.Details.Where, Size}};
    append_range(All, Arguments);
    callAdapted(C, C.S, *Constructor, All);
  } else if (Arguments.empty() && Type->Trivial && Type->Hooks.empty()) {
    C.Mem.zero(C.S, Object, C.Make.Math.constant(Size));
  } else {
    C.Mem.forget(C.S, Object, Size);
    for (const Actual &Given : Arguments)
      C.Ongoing.Unseen.handOver(C.S, Given);
  }
}

void destroy(LibraryCall &C, State &S, const Value *Address, TypeRef Type) {
  if (const Entity *Destructor = hookOf(C, Type, Hook::Destructor))
    callAdapted(
        C, S, *Destructor,
        Actual{Address, {}, C.Details.Where, static_cast<int64_t>(Type->Size)});
}

void returnPointer(LibraryCall &C, const Value *Address) {
  if (!C.Details.ResultAddress) {
    C.Result = Address;
  } else if (C.Details.ResultType->Size == 8) {
    C.Mem.store(C.S, C.Details.ResultAddress, Address, Scalar::pointer());
    C.Result = Values::opaque();
  } else {
    C.Make.lose(Address);
  }
}

} // namespace cuptr::engine::handlers
