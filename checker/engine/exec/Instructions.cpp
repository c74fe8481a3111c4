// The instructions that neither branch nor calculate.
#include "checker/engine/exec/Arithmetic.h"
#include "checker/engine/exec/Frame.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

const Value *Frame::absentPointer(const void *Key, Space Kind, StringRef Name,
                                  SourceRef Where) {
  const Value *&Known = Ongoing.Constants[{Key, 0}];
  if (!Known)
    Known = Make.addressOf(Make.newRegion(
        {.Kind = Name.empty() ? Region::Literal : Region::Variable,
         .Memory = Kind,
         .Name = Name,
         .Origin = Ongoing.here(Where)}));
  return Known;
}

const Value *Frame::begin(State &S, uint32_t Index) {
  const ir::LocalVariable &Local = Code.Locals[Index];
  const TypeRef Type = type(Local.Type);
  if (!Local.InMemory)
    return slot(S, Index) = Type.is(TypeKind::Pointer) && !Local.Name.empty()
                                ? absentPointer(&Local, Space::Unset,
                                                Local.Name, at(Local.Loc))
                                : Values::opaque();
  const bool OnDevice = Ongoing.side() == Side::Device;
  return slot(S, Index) = Make.addressOf(Make.newRegion(
             {.Kind = Local.Name.empty() ? Region::Temporary : Region::Variable,
              .Memory = OnDevice ? Space::Local : Space::Pageable,
              .Owner = Ongoing.side(),
              .Starts = Region::Unset,
              .Size = Type->Size
                          ? Make.Math.constant(static_cast<int64_t>(Type->Size))
                          : nullptr,
              .Type = Type,
              .Name = Local.Name,
              .Origin = Ongoing.here(at(Local.Loc)),
              .Launch = Ongoing.Kernels.running()
                            ? Ongoing.Kernels.running()->Launch
                            : nullptr,
              .CreatedWhen = S.Path},
             Local.Align));
}

void Frame::end(State &S, const Value *Address) {
  if (Self->Runs == Side::Host && !S.World.Queued.isEmpty())
    if (const Pointer Variable = Mem.resolve(S, Address); Variable.single())
      Ongoing.Order.hostRelease(S, *Variable.single(), Ongoing.here(Make.Here),
                                "");
  Address->forEachRegion([&](const Region &R) { Mem.release(S, R, S.Path); });
}

const Value *Frame::addressOfGlobal(const ir::Instr &I) {
  const Region *R =
      Ongoing.Variables.regionOf(*In.Entities[I.Ref], Ongoing.side());
  const Value *Address = Make.addressOf(R);
  if (R->hasContents())
    return Address;
  // An object's virtual table is chosen where the object is constructed.
  const Site At = R->Memory == Space::VTable ? Site{Self->Call, Self->Caller}
                                             : Ongoing.here(at(I.Loc));
  return Make.moved(Address, {.Kind = Step::Named, .At = At, .Name = R->Name});
}

const Value *Frame::addressOfString(const ir::Instr &I) {
  const Side Runs = Ongoing.side();
  const Value *&Known = Ongoing.Constants[{&I, static_cast<uint8_t>(Runs)}];
  if (!Known)
    Known = Make.addressOf(Make.newRegion(
        {.Kind = Region::Literal,
         .Memory = Runs == Side::Host ? Space::Pageable : Space::Unknown,
         .Text = In.Module->Strings[I.Ref],
         .Origin = Ongoing.here(at(I.Loc))}));
  return Known;
}

/// Whether what I reads goes straight into memory. What goes into shared
/// memory, or into a vector variable, is there to be used. A structure may be
/// there to be filled in.
bool Frame::isOnlyCopied(const State &S, const ir::Instr &I) const {
  constexpr ir::Reg Searched = 24;
  if (I.Kind == Op::Copy)
    return !type(I.Type)->Library ||
           !Mem.resolve(S, Registers[I.A]).in(Space::Local);
  const ir::Reg Loaded = registerOf(I);
  for (ir::Reg Next = Loaded + 1;
       Next < Loaded + Searched && !Code.Code[Next].endsBlock(); ++Next)
    if (const ir::Instr &User = Code.Code[Next];
        User.Kind == Op::Store && User.B == Loaded) {
      const ir::Instr *Root = rootGlobal(Code, User.A);
      return !Root || (*In.Entities[Root->Ref])->Lives < ir::Storage::Shared;
    }
  return false;
}

Pointer Frame::dereference(State &S, const ir::Instr &I, ir::Reg Address,
                           uint32_t Align, bool Writes) {
  Access Event{.At = Ongoing.here(at(I.Loc)),
               .Through = {Mem.resolve(S, Registers[Address]), at(I.Loc)},
               .By = Ongoing.side(),
               .Writes = Writes,
               .Align = Align,
               .Type = type(I.Type)};
  if (Code.Code[Address].Kind != Op::Local) {
    const bool IsScalar = I.Kind == Op::Load || I.Kind == Op::Store;
    Event.Bytes =
        Make.Math.constant(IsScalar ? Scalar::of(Event.Type).Size : I.Imm);
    Event.Volatile = IsScalar && I.Sub;
    Event.Copies = !Writes && isOnlyCopied(S, I);
    Ongoing.Events.access(S, Event);
  }
  const Target &First = Event.Through.Address.Targets[0];
  Ongoing.Loops.Effects +=
      Writes && First.Base &&
      First.Base->Address->Born < Ongoing.Loops.IterationSince &&
      !First.Base->StandIn && !First.Now->Lost.Why &&
      (Event.Type.is(TypeKind::Pointer) ||
       (Event.Type.isObject() && Event.By == Side::Host));
  return std::move(Event.Through.Address);
}

const Member *Frame::memberAt(ir::Reg Address) const {
  const ir::Instr &I = Code.Code[Address];
  return I.Kind == Op::Field && I.Ref != None ? In.Members[I.Ref] : nullptr;
}

/// The member or the global that an address lies in, if the code names one.
StringRef Frame::nameOfPlace(ir::Reg Address) const {
  const ir::Instr &I = Code.Code[Address];
  if (const Member *Field = memberAt(Address))
    return Field->Name;
  if (I.Kind == Op::Global)
    return In.Entities[I.Ref]->name();
  return is_contained({Op::Field, Op::Index, Op::Cast}, I.Kind)
             ? nameOfPlace(I.A)
             : "";
}

const Value *Frame::get(State &S, const ir::Instr &I) {
  const TypeRef Type = type(I.Type);
  const Value *&Held = slot(S, I.Ref);
  if (!Held || Held->isOpaque()) {
    if (Type.is(TypeKind::Float))
      return Held = Values::opaque();
    const int64_t Supplied =
        Held && Self->Runs == Side::Host ? Held->Supplied : 0;
    Held = Make.unknown(Scalar::of(Type));
    Make.Math.supply(Held->only()->Terms[0].Sym, Supplied);
  }
  // A witness calls a size by the name of the first variable that holds it.
  if (const Poly *Number = Held->only(); Number && Number->Terms.size() == 1)
    if (Atom *Sym = Number->Terms[0].Sym;
        Sym->Alone == Number && Sym->Kind == Atom::Unknown && Sym->Name.empty())
      Sym->Name = Code.Locals[I.Ref].Name;
  return Make.restrict(Held, S.Path);
}

const Value *Frame::load(State &S, const ir::Instr &I) {
  const Pointer From = dereference(S, I, I.A, I.Align, /*Writes=*/false);
  const TypeRef Type = type(I.Type);
  const Member *Field = memberAt(I.A);
  const bool IsPointer = Type.is(TypeKind::Pointer);
  const Pointees *Anywhere = IsPointer ? pointeesOf(registerOf(I)) : nullptr;
  auto Infer = [&](const Loss *Why) {
    return Ongoing.Infer.pointer(Anywhere, Type, Why);
  };
  const Value *Held =
      Make.restrict(Mem.load(S, From, Scalar::of(Type),
                             IsPointer ? Memory::Fallback(Infer) : nullptr),
                    S.Path);
  if (Field)
    Held = Ongoing.Infer.asMember(Held, *Field, Anywhere, Type);
  if (!IsPointer) {
    Held = Ongoing.Flags.read(S, From, Held, Type, Field);
    return Field ? Ongoing.Tagged.read(S, From, Held, *Field) : Held;
  }
  Held = Ongoing.Infer.refine(Held, Anywhere, Type, nameOfPlace(I.A));
  return Field ? Ongoing.Tagged.refine(S, Held, Type, *Field,
                                       Registers[Code.Code[I.A].A])
               : Held;
}

void Frame::announceDestiny(const State &S, const ir::Instr &I,
                            const Value *Placed, StringRef Holder) {
  const Destiny Found = Context ? Context->destinyOf(registerOf(I)) : Destiny();
  // Where a tag goes with the pointer, the uses can tell the kinds apart.
  const Member *Field = I.Kind == Op::Store ? memberAt(I.A) : nullptr;
  if (const std::optional<Side> User = Found.soleUser();
      User && !(Field && Field->KeyedByOwner &&
                !Ongoing.Known.Pointers.variantsOf(*Field).empty()))
    Ongoing.Events.emit(S, Placement{Ongoing.here(at(I.Loc)),
                                     {Mem.resolve(S, Placed), at(I.Loc)},
                                     Holder,
                                     *User,
                                     Found.Example});
}

void Frame::copy(State &S, const ir::Instr &I) {
  const Pointer From = dereference(S, I, I.B, I.Ref, /*Writes=*/false);
  const Pointer To = dereference(S, I, I.A, I.Align, /*Writes=*/true);
  Mem.copy(S, To, From, Make.Math.constant(I.Imm));
  for (const Target &T : To.Targets)
    if (T.Base)
      Ongoing.Tagged.forget(*T.Base, T.Offset->Bounds + Range{0, I.Imm - 1});
  // A constant array may hold a module's source.
  if (const Target *Array =
          Code.Code[I.B].Kind == Op::String ? To.single() : nullptr;
      Array && Array->Offset->exactValue() == 0 &&
      Array->Base->Type.is(TypeKind::Array) &&
      Array->Base->Type.element()->Size == 1 &&
      From.single()->text().contains('('))
    Mem.change(S, *Array->Base).Noted.Text = From.single()->text();
}

Call Frame::describeCall(const ir::Instr &I) {
  const ir::Reg Index = registerOf(I);
  Call Details{.Where = at(I.Loc),
               .ResultType = type(I.Type),
               .ResultAddress = I.B == None ? nullptr : Registers[I.B],
               .Result = pointeesOf(Index),
               .Callee = Context ? Context->calleeOf(Index) : nullptr};
  if (I.Ref == None || I.isVirtualCall())
    Details.Targets = Ongoing.Known.Pointers.targetsOf(Code.Of, Index);
  for (const ir::Argument &Given : Code.operandsOf(I))
    Details.Arguments.push_back(
        {Registers[Given.Value], type(Given.Type), at(Given.Loc),
         Given.Extent ? static_cast<int64_t>(Given.Extent) : ToEnd,
         Given.Defaulted,
         I.Kind == Op::Launch ? pointeesOf(Given.Value) : nullptr,
         type(Given.Uncast == None ? Given.Type : Given.Uncast)});
  return Details;
}

const Value *Frame::call(State &S, const ir::Instr &I) {
  const Call Details = describeCall(I);
  Calls &Functions = Ongoing.Functions;
  const Value *Result =
      I.Ref == None ? Functions.callThrough(S, Registers[I.A], Details)
      : I.isVirtualCall()
          ? Functions.callVirtual(S, *In.Entities[I.Ref],
                                  In.Module->Strings[I.Imm], Details)
          : Functions.call(S, *In.Entities[I.Ref], Details);
  if (Details.Result)
    announceDestiny(S, I, Result, "");
  return Ongoing.Infer.refine(Result, Details.Result, Details.ResultType, "");
}

void Frame::launch(State &S, const ir::Instr &I) {
  Launches &Kernels = Ongoing.Kernels;
  const ArrayRef<ir::Argument> Given = Code.argumentsOf(I);
  const Geometry Shape{Kernels.readDim3(S, Registers[Given[ir::Grid].Value]),
                       Kernels.readDim3(S, Registers[Given[ir::Block].Value]),
                       Registers[Given[ir::SharedBytes].Value],
                       Registers[Given[ir::Stream].Value]};
  if (I.Ref == None)
    Kernels.launchThrough(S, Registers[I.A], Shape, describeCall(I));
  else
    Kernels.launch(S, *In.Entities[I.Ref], Shape, describeCall(I));
}

/// Other threads may write too, so a kernel's flags are not worth remembering.
static Scalar storedAs(TypeRef Type, Side Runs) {
  Scalar Stored = Scalar::of(Type);
  Stored.IsFlag &= Runs == Side::Host;
  return Stored;
}

const Value *Frame::execute(State &S, const ir::Instr &I) {
  const Value *A = I.A == None ? nullptr : Registers[I.A];
  const Value *B = I.B == None ? nullptr : Registers[I.B];
  const TypeRef Type = type(I.Type);
  switch (I.Kind) {
  case Op::Const: {
    if (I.Imm == 0 && Type.is(TypeKind::Pointer))
      return absentPointer(&I, Space::Null, "", at(I.Loc));
    const Value *&Known = Ongoing.Constants[{&I, 0}];
    return Known ? Known
                 : Known = convert(Make, S.Path, Make.constant(I.Imm), Type);
  }
  case Op::Unknown:
    return Type.is(TypeKind::Pointer)
               ? Make.unknown(Scalar::of(Type), /*Uniform=*/false,
                              Make.loss(Cause::UnknownValue))
               : Values::opaque();
  case Op::Param:
    return I.Ref < Arguments.size() ? Arguments[I.Ref] : Values::opaque();
  case Op::ResultAddress:
    return ResultAddress;
  case Op::Global:
    return addressOfGlobal(I);
  case Op::String:
    return addressOfString(I);
  case Op::Builtin:
    if (I.Sub == static_cast<uint8_t>(ir::Builtin::PageableAccess))
      return Ongoing.pageableAccess();
    // A path that has thrown goes straight to its handler.
    if (I.Sub >= static_cast<uint8_t>(ir::Builtin::Threw))
      return Make.constant(0);
    return Ongoing.Kernels.running()
               ? Ongoing.Kernels.running()->Builtins[I.Sub][I.Imm]
               : Values::opaque();
  case Op::Begin:
    return begin(S, I.Ref);
  case Op::End:
    if (const Value *Held = std::exchange(slot(S, I.Ref), nullptr);
        Held && Code.Locals[I.Ref].InMemory)
      end(S, Held);
    break;
  case Op::Local:
    return slot(S, I.Ref) ? Make.restrict(slot(S, I.Ref), S.Path)
                          : begin(S, I.Ref);
  case Op::Get:
    return get(S, I);
  case Op::Set:
    slot(S, I.Ref) = A;
    break;
  case Op::Load:
    return load(S, I);
  case Op::Store:
    Mem.store(S, dereference(S, I, I.A, I.Align, /*Writes=*/true), B,
              storedAs(Type, Ongoing.side()));
    if (const Member *Field = memberAt(I.A);
        Field && Ongoing.Known.Pointers.asTag(*Field))
      Ongoing.Tagged.forget(S.Path,
                            [&](const Member &Tag) { return &Tag == Field; });
    if (Type.is(TypeKind::Pointer))
      announceDestiny(S, I, B, nameOfPlace(I.A));
    break;
  case Op::Copy:
    copy(S, I);
    break;
  case Op::Zero:
    Mem.zero(S, dereference(S, I, I.A, 1, /*Writes=*/true),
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
                            .At = Ongoing.here(at(I.Loc)),
                            .Name = Type->Name,
                            .Align = I.Align});
    return Ongoing.Touches.noteResult(convert(Make, S.Path, A, Type), Type);
  case Op::Binary:
    // A tagged pointer may come back in any form, and code that combines
    // addresses with `|` is about to test their alignment in ways that we
    // cannot follow.
    if (is_contained({ir::BinaryOp::Or, ir::BinaryOp::Xor},
                     static_cast<ir::BinaryOp>(I.Sub)))
      for (const Value *Operand : {A, B})
        Operand->forEachRegion([&](const Region &R) {
          Mem.change(S, R).Lost.OffsetsUnknown = true;
          Mem.escape(S, R, Make.loss(Cause::MadeFromInteger));
        });
    return Ongoing.Touches.noteResult(
        binary(Make, S.Path, static_cast<ir::BinaryOp>(I.Sub), A, B, Type),
        Type);
  case Op::Compare:
    return Make.boolean(
        compare(Make, static_cast<ir::Predicate>(I.Sub), A, B, Type));
  case Op::Call:
    return guardOf(I) ? guardedCall(S, I) : call(S, I);
  case Op::Launch:
    launch(S, I);
    break;
  case Op::Opaque:
    Ongoing.Unseen.byOpaqueCode(S, describeCall(I), /*IsBroken=*/I.Sub);
    break;
  default:
    break;
  }
  return Values::opaque();
}

} // namespace cuptr::engine
