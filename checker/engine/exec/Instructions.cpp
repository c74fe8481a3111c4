// The instructions that neither branch nor calculate.
#include "checker/engine/exec/Interpreter.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

const Value *Interpreter::absentPointer(const void *Key, Space Kind,
                                        StringRef Name, SourceRef Where) {
  const Value *&Known = Constants[{Key, 0}];
  if (!Known)
    Known = Make.addressOf(Make.newRegion(
        {.Kind = Name.empty() ? Region::Literal : Region::Variable,
         .Memory = Kind,
         .Name = Name,
         .Origin = here(Where)}));
  return Known;
}

const Value *Interpreter::begin(Frame &F, State &S, uint32_t Index) {
  const ir::LocalVariable &Local = F.Code.Locals[Index];
  const TypeRef Type = F.type(Local.Type);
  if (!Local.InMemory)
    return S.Slots[Index] = Type.is(TypeKind::Pointer) && !Local.Name.empty()
                                ? absentPointer(&Local, Space::Unset,
                                                Local.Name, F.at(Local.Loc))
                                : Values::opaque();
  const bool OnDevice = side() == Side::Device;
  return S.Slots[Index] = Make.addressOf(Make.newRegion(
             {.Kind = Local.Name.empty() ? Region::Temporary : Region::Variable,
              .Memory = OnDevice ? Space::Local : Space::Pageable,
              .Owner = side(),
              .StartsUnset = true,
              .Size = Type->Size
                          ? Make.Math.constant(static_cast<int64_t>(Type->Size))
                          : nullptr,
              .Type = Type,
              .Name = Local.Name,
              .Origin = here(F.at(Local.Loc)),
              .Launch = Threads ? Threads->Launch : nullptr,
              .CreatedWhen = S.Path},
             Local.Align));
}

void Interpreter::end(State &S, const Value *Address) {
  for (const Alternative &A : Address->Alternatives)
    if (const Symbol *Base = A.Number->base(); Base && Base->Target) {
      Region &Ended = Make.change(Base->Target);
      Ended.ReleasedWhen = Make.Logic.either(Ended.ReleasedWhen, S.Path);
      Mem.discard(S, &Ended);
    }
}

void Interpreter::noteUse(const Pointer &Used) {
  for (const Target &T : Used.Targets)
    if (T.Base &&
        (T.Base->Inferred || (T.Base->Untracked && T.Base->Allocator)) &&
        (DoubtfulUses.empty() ||
         DoubtfulUses.back() !=
             std::pair<const Region *, Guard>(T.Base, T.When)))
      DoubtfulUses.emplace_back(T.Base, T.When);
}

void Interpreter::access(const State &S, const Access &Event) {
  noteUse(Event.Through.Address);
  // Where the thread index picks the pointer, some thread takes each one.
  if (Threads && Event.Through.Address.Targets.size() > 1)
    for (const Target &T : Event.Through.Address.Targets) {
      if ((T.Memory != Space::Pageable && T.Memory != Space::Shadow) ||
          !isTakenBySomeThread(T.When))
        continue;
      Access Certain = Event;
      Certain.Through.Address.Targets.assign(1, T);
      if (notify(S, Certain))
        return;
    }
  // Most accesses are the host's, to its own memory.
  if (Event.By == Side::Device ||
      any_of(Event.Through.Address.Targets, [](const Target &T) {
        return T.Released || T.Memory > Space::Managed;
      }))
    notify(S, Event);
}

Pointer Interpreter::dereference(Frame &F, State &S, const ir::Instr &I,
                                 ir::Reg Address, uint32_t Align, bool Writes) {
  Access Event{
      .At = here(F.at(I.Loc)),
      .Through = {Make.resolve(F.Registers[Address], S.Path), F.at(I.Loc)},
      .By = side(),
      .Writes = Writes,
      .Align = Align,
      .Type = F.type(I.Type)};
  if (F.Code.Code[Address].Kind != Op::Local)
    access(S, Event);
  const Region *R = Event.Through.Address.Targets[0].Base;
  Effects += Writes && R && R->Address->Born < IterationSince &&
             !R->Untracked &&
             (Event.Type.is(TypeKind::Pointer) ||
              (Event.Type.isObject() && side() == Side::Host));
  return std::move(Event.Through.Address);
}

const Value *Interpreter::inferredPointer(const Origin *Known) {
  // A field may be patched in device memory by offset, which names no field.
  if (!Known ||
      (side() == Side::Device && Known->Allocator->Memory == Space::Pageable))
    return nullptr;
  Symbol *Address = Make.Math.newSymbol(
      Symbol::Address, {0, HighestAddress},
      Congruence::of(Known->Interior ? 1 : Known->Allocator->Align, 0));
  return Make.addressOf(Make.newRegion({.Kind = Region::Symbolic,
                                        .Memory = Known->Allocator->Memory,
                                        .Interior = Known->Interior,
                                        .Inferred = true,
                                        .Address = Address,
                                        .Name = Known->Name,
                                        .Origin = {Known->Where},
                                        .Allocator = Known->Allocator}));
}

Call Interpreter::describeCall(Frame &F, const ir::Instr &I) {
  Call Details{.Where = F.at(I.Loc),
               .ResultType = F.type(I.Type),
               .ResultAddress = I.B == None ? nullptr : F.Registers[I.B],
               .ResultOrigin = Inferred.of(F.Code.Of, F.registerOf(I))};
  for (const ir::Argument &Given : F.Code.argumentsOf(I))
    Details.Arguments.push_back(
        {F.Registers[Given.Value], F.type(Given.Type), F.at(Given.Loc),
         Given.Extent ? static_cast<int64_t>(Given.Extent) : ToEnd,
         Given.Defaulted});
  return Details;
}

const Value *Interpreter::pageableAccess() {
  return PageableAccess
             ? PageableAccess
             : PageableAccess = Make.unknown({TypeKind::Bool, 1}, true);
}

const Value *Interpreter::execute(Frame &F, State &S, const ir::Instr &I) {
  const Value *A = I.A == None ? nullptr : F.Registers[I.A];
  const Value *B = I.B == None ? nullptr : F.Registers[I.B];
  const TypeRef Type = F.type(I.Type);
  switch (I.Kind) {
  case Op::Const: {
    if (I.Imm == 0 && Type.is(TypeKind::Pointer))
      return absentPointer(&I, Space::Null, "", F.at(I.Loc));
    const Value *&Known = Constants[{&I, 0}];
    return Known ? Known : Known = convert(S, Make.constant(I.Imm), Type);
  }
  case Op::Unknown:
    return Type.is(TypeKind::Pointer) ? Make.unknown(Scalar::of(Type))
                                      : Values::opaque();
  case Op::Param:
    return I.Ref < F.Arguments.size() ? F.Arguments[I.Ref] : Values::opaque();
  case Op::ResultAddress:
    return F.ResultAddress;
  case Op::Global: {
    const Region *R = regionOf(*F.Code.Of.In->Entities[I.Ref], side());
    const Value *Address = Make.addressOf(R);
    if (R->Memory != Space::Shadow && R->Memory != Space::Code &&
        R->Memory != Space::VTable)
      return Address;
    // An object's virtual table is chosen where the object is constructed.
    const Site At = R->Memory == Space::VTable
                        ? Site{Stack->Call, Stack->Caller}
                        : here(F.at(I.Loc));
    return Make.moved(Address,
                      {.Kind = Step::Named, .At = At, .Name = R->Name});
  }
  case Op::String: {
    const Value *&Known = Constants[{&I, static_cast<uint8_t>(side())}];
    const StringRef Text = F.Module->Strings[I.Ref];
    if (!Known)
      Known = Make.addressOf(Make.newRegion(
          {.Kind = Region::Literal,
           .Memory = side() == Side::Host ? Space::Pageable : Space::Unknown,
           .Text = Text,
           .Origin = here(F.at(I.Loc))}));
    return Known;
  }
  case Op::Builtin:
    if (I.Sub == static_cast<uint8_t>(ir::Builtin::PageableAccess))
      return pageableAccess();
    return Threads ? Threads->Builtins[I.Sub][I.Imm] : Values::opaque();
  case Op::Begin:
    return begin(F, S, I.Ref);
  case Op::End:
    if (const Value *Held = std::exchange(S.Slots[I.Ref], nullptr);
        Held && F.Code.Locals[I.Ref].InMemory)
      end(S, Held);
    break;
  case Op::Local:
    return S.Slots[I.Ref] ? Make.restrict(S.Slots[I.Ref], S.Path)
                          : begin(F, S, I.Ref);
  case Op::Get: {
    const Value *&Held = S.Slots[I.Ref];
    if (!Held || Held->isOpaque())
      Held = Type.is(TypeKind::Float) ? Values::opaque()
                                      : Make.unknown(Scalar::of(Type));
    return Make.restrict(Held, S.Path);
  }
  case Op::Set:
    S.Slots[I.Ref] = A;
    break;
  case Op::Load: {
    const Pointer From = dereference(F, S, I, I.A, I.Align, /*Writes=*/false);
    const Scalar Loaded = Scalar::of(Type);
    const Value *Held = Mem.load(S, From, Loaded, [&] {
      return Loaded.isPointer()
                 ? inferredPointer(Inferred.of(F.Code.Of, F.registerOf(I)))
                 : nullptr;
    });
    return Mem.Modes.noteRead(From, Make.restrict(Held, S.Path), Type);
  }
  case Op::Store:
    Mem.store(S, dereference(F, S, I, I.A, I.Align, /*Writes=*/true), B,
              Scalar::of(Type));
    break;
  case Op::Copy: {
    const Pointer From = dereference(F, S, I, I.B, I.Ref, /*Writes=*/false);
    const Pointer To = dereference(F, S, I, I.A, I.Align, /*Writes=*/true);
    Mem.copy(S, To, From, Make.Math.constant(I.Imm));
    // A constant array may hold a module's source.
    if (const Target *Array =
            F.Code.Code[I.B].Kind == Op::String ? To.single() : nullptr;
        Array && Array->Offset->exactValue() == 0 &&
        Array->Base->Type.is(TypeKind::Array) &&
        Array->Base->Type.element()->Size == 1 &&
        From.single()->Base->Text.contains('('))
      Array->Base->Text = From.single()->Base->Text;
    break;
  }
  case Op::Zero:
    Mem.zero(S, dereference(F, S, I, I.A, 1, /*Writes=*/true),
             Make.Math.constant(I.Imm));
    break;
  case Op::Field:
    return Make.offset(A, I.Imm);
  case Op::Index:
    return Make.combine(A->isOpaque() ? Make.unknown(Scalar::pointer()) : A,
                        B->isOpaque() ? Make.of(Make.Math.unknown()) : B,
                        S.Path, [&](const Poly *Base, const Poly *Index) {
                          return Make.Math.add(Base, Index, I.Imm);
                        });
  case Op::Cast:
    if (I.Align > 1)
      return Make.moved(A, {.Kind = Step::Cast,
                            .At = here(F.at(I.Loc)),
                            .Name = Type->Name,
                            .Align = I.Align});
    return convert(S, A, Type);
  case Op::Binary:
    return binary(S, static_cast<ir::BinaryOp>(I.Sub), A, B, Type);
  case Op::Compare:
    return Make.boolean(compare(static_cast<ir::Predicate>(I.Sub), A, B, Type));
  case Op::Call:
    switch (static_cast<ir::CallKind>(I.Sub)) {
    case ir::CallKind::Direct:
      return call(S, *F.Code.Of.In->Entities[I.Ref], describeCall(F, I));
    case ir::CallKind::Virtual:
      return callVirtual(S, *F.Code.Of.In->Entities[I.Ref],
                         F.Module->Strings[I.Imm], describeCall(F, I));
    default:
      return callThrough(S, A, describeCall(F, I));
    }
  case Op::Launch: {
    Call Details = describeCall(F, I);
    const Geometry Shape{readDim3(S, Details.Arguments[0].Held),
                         readDim3(S, Details.Arguments[1].Held)};
    Details.Arguments.erase(Details.Arguments.begin(),
                            Details.Arguments.begin() + 2);
    if (I.Ref == None)
      launchThrough(S, A, Shape, Details);
    else
      launch(S, *F.Code.Of.In->Entities[I.Ref], Shape, Details);
    break;
  }
  case Op::Opaque:
    for (const Actual &Given : describeCall(F, I).Arguments)
      Mem.forgetReachable(S, Given.Held, ToEnd, /*ReadOnly=*/false,
                          [&](Region &R) {
                            if (I.Sub)
                              R.Family->RegisteredWhen = Always;
                          });
    if (I.Sub)
      disturbGlobals(S, /*Everything=*/true);
    break;
  default:
    break;
  }
  return Values::opaque();
}

} // namespace cuptr::engine
