#include "checker/engine/summary/ParameterFlow.h"

using namespace llvm;
using cuptr::ir::None;
using cuptr::ir::Op;
using cuptr::ir::Reg;
using cuptr::ir::TypeKind;

namespace cuptr::engine {
namespace {

/// The parameters that a value comes from, as bits. The last bit stands for all
/// later parameters too.
struct Sources {
  uint64_t Direct = 0;
  uint64_t Loaded = 0; ///< By way of at least one load.

  Sources loaded() const { return {0, Direct | Loaded}; }
  bool add(Sources Other) {
    const Sources Old = *this;
    Direct |= Other.Direct;
    Loaded |= Other.Loaded;
    return Old.Direct != Direct || Old.Loaded != Loaded;
  }
};
constexpr size_t LastBit = 63;

struct Register {
  Sources From;
  uint32_t Local = None; ///< It is an address in this local.
  uint32_t Field = None; ///< It is an address in this member.
};

/// What a library function does with an argument.
ParameterUsage usageByLibrary(const Entity &Callee, size_t Position,
                              TypeRef Type) {
  const bool ReadOnly = !Type.is(TypeKind::Pointer) || Type->ConstPointee;
  const Usage Writes = ReadOnly ? Usage::None : Usage::Overwritten;
  const Model *Row = Callee.Api;
  if (!Row)
    return {Writes | Usage::Returned |
                (Callee->ExternC ? Usage::None : Usage::Kept),
            Usage::Overwritten | Usage::Returned};
  // Even a constant tensor can be written, resized and shared.
  if (Row->isOfTensors() && Row->HandlerName != "tensor-options" &&
      Row->HandlerName != "tensor-inert")
    return {Writes | Usage::Returned |
                (Type.isObject() || Type->Reference || Callee->Method
                     ? Usage::None
                     : Usage::Kept),
            Usage::Overwritten | Usage::Kept | Usage::Returned};
  auto Names = [&](const Formula &Path) {
    return Path.path() && !Path.path()->Name.empty() &&
           Row->position(Path.path()->Name, *Callee.Declaration) == Position;
  };
  const auto Parts = Row->possibleEffects(*Callee.Declaration);
  auto Any = [&](function_ref<bool(const Effects &)> Holds) {
    return any_of(Parts, [&](const Effects *Part) { return Holds(*Part); });
  };
  Usage Used = Usage::Accessed;
  if (Any([&](const Effects &Part) {
        return any_of(concat<const Formula>(Part.DeviceReads, Part.DeviceWrites,
                                            Part.DeviceTables, Part.ImageReads,
                                            Part.ImageWrites),
                      Names);
      }))
    Used = Usage::SentToDevice;
  else if (Callee.UsesCuda && (Row->Run || Any([](const Effects &Part) {
                                 return Part.Copy || Part.Fill ||
                                        Part.Release || Part.Scalars ||
                                        !Part.Requires.empty();
                               })))
    Used |= Usage::SentToDevice;
  // A handle keeps what is assigned to its slots.
  auto IsKept = [&](const Effects::AssignEffect &Next) {
    return Next.Into.path() && Next.Into.path()->Kept && Names(Next.Value);
  };
  if (Any([&](const Effects &Part) {
        return any_of(concat<const Formula>(Part.Keeps, Part.DeviceCalls),
                      Names) ||
               any_of(Part.Assign, IsKept);
      }))
    return {Usage::Anything, Usage::Anything};
  if (Row->Release && Names(Row->Release->Pointer))
    return {Used};
  // A copy takes along the pointers in its source.
  if (Row->Copy && Names(Row->Copy->From))
    return {Used, Type.is(TypeKind::Pointer) && !holdsPointers(Type.element())
                      ? Usage::None
                      : Usage::Kept | Usage::SentToDevice};
  if (Any([](const Effects &Part) { return Part.Launch.has_value(); }) ||
      Row->HandlerName == "launch-variadic")
    return {Usage::Accessed, Usage::Overwritten | Usage::SentToDevice};
  // A container keeps what it is given, and returns what it holds.
  if (!Row->HandlerName.empty() && !Callee->ExternC)
    return {Used | Writes | Usage::Returned |
                (Callee->Method && Position == 0 ? Usage::None : Usage::Kept),
            Writes | Usage::Returned |
                (Callee->Method && Position == 0 ? Usage::None : Usage::Kept)};
  // A constant descriptor or structure may lead to memory that is written.
  const bool LeadsFurther = Any([&](const Effects &Part) {
    return any_of(Part.ImageWrites, Names) ||
           (Part.Copy && Names(Part.Copy->To) &&
            !Part.Copy->To.path()->Steps.empty()) ||
           any_of(Part.DeviceWrites, [&](const Formula &Path) {
             return Names(Path) &&
                    (Path.path()->Kept || !Path.path()->Steps.empty());
           });
  });
  return {Used | Writes | Usage::Returned,
          LeadsFurther ? Usage::Overwritten | Usage::SentToDevice : Writes};
}

class Follower {
public:
  Follower(const Body &Code, const PointsTo &Pointers, const Summaries &Callees,
           ParameterFlow &Into)
      : Code(Code), In(*Code.In), F(Code.load()), Pointers(Pointers),
        Callees(Callees), Into(Into), Registers(F.Code.size()),
        Held(F.Locals.size()) {}

  void run();

private:
  TypeRef type(ir::TypeId Id) const { return {In.Module, Id}; }
  /// The sources of a value that goes where registers are not followed.
  Sources leaving(Reg Value);
  Sources contentsAt(Reg Address) const;
  void use(Sources From, Usage How);
  void use(Reg Pointer, Usage How);
  void store(Reg Address, Sources Stored);
  void pass(Reg Index, const ir::Argument &Given, ParameterUsage How);
  void call(Reg Index, const ir::Instr &I, const Entity *Callee);
  void visit(Reg Index, const ir::Instr &I);

  const Body &Code;
  const Unit &In;
  const ir::Function F;
  const PointsTo &Pointers;
  const Summaries &Callees;
  ParameterFlow &Into;
  std::vector<Register> Registers;
  std::vector<Sources> Held; ///< By local.
  SmallSetVector<uint32_t, 8> Written;
  bool Changed = false;
};

Sources Follower::leaving(Reg Value) {
  const Register &R = Registers[Value];
  if (R.Field != None)
    Written.insert(R.Field);
  if (R.Local == None)
    return R.From;
  return {Held[R.Local].Direct, Held[R.Local].loaded().Loaded};
}

Sources Follower::contentsAt(Reg Address) const {
  const Register &R = Registers[Address];
  return R.Local == None ? R.From.loaded() : Held[R.Local];
}

void Follower::use(Sources From, Usage How) {
  if (!From.Direct && !From.Loaded)
    return;
  for (auto [Position, Parameter] : enumerate(Into.Parameters)) {
    const uint64_t Bit = uint64_t{1} << std::min(Position, LastBit);
    if (From.Direct & Bit)
      Parameter.Direct |= How;
    if (From.Loaded & Bit)
      Parameter.Indirect |= How;
  }
}

void Follower::use(Reg Pointer, Usage How) {
  const Register &R = Registers[Pointer];
  if (R.Field != None &&
      hasAny(How, Usage::Overwritten | Usage::Kept | Usage::Returned))
    Written.insert(R.Field);
  if (R.Field != None && hasAny(How, Usage::Overwritten))
    How = (How & ~Usage::Overwritten) | Usage::Written;
  use(R.From, How);
}

void Follower::store(Reg Address, Sources Stored) {
  if (const uint32_t Local = Registers[Address].Local; Local != None) {
    Changed |= Held[Local].add(Stored);
    return;
  }
  use(Address, Usage::Accessed | Usage::Overwritten);
  use(Stored, Usage::Kept);
}

void Follower::pass(Reg Index, const ir::Argument &Given, ParameterUsage How) {
  const Register &R = Registers[Given.Value];
  const Sources Contents = contentsAt(Given.Value);
  const Usage Direct = How.Direct & ~Usage::Returned;
  const Usage Indirect = How.Indirect & ~Usage::Returned;
  use(Given.Value, Direct);
  use(Contents, Indirect);
  use(Contents.loaded(), Indirect);
  if (R.Local != None && hasAny(Direct, Usage::Kept))
    use(Contents, Usage::Kept);
  Sources Result;
  if (hasAny(How.Direct, Usage::Returned))
    Result.add(leaving(Given.Value));
  if (hasAny(How.Indirect, Usage::Returned)) {
    Result.add(Contents);
    Result.add(Contents.loaded());
  }
  if (const ir::Instr &I = F.Code[Index]; I.B != None)
    store(I.B, Result);
  else if (type(I.Type).is(TypeKind::Pointer))
    Registers[Index].From.add(Result);
}

/// Callee is null if it is unknown.
void Follower::call(Reg Index, const ir::Instr &I, const Entity *Callee) {
  const bool IsLibrary =
      Callee && !Callee->HostBody && (Callee->Api || (*Callee)->Library);
  if (Into.Unread.empty() && !IsLibrary && !(Callee && Callee->HostBody))
    Into.Unread.push_back(
        {Cause::UnknownCall, I.Loc, Callee ? Callee->name().str() : ""});
  for (auto [Position, Given] : enumerate(F.operandsOf(I))) {
    ParameterUsage How{Usage::Anything, Usage::Anything};
    if (IsLibrary)
      How = usageByLibrary(*Callee, Position, type(Given.Type));
    else if (Callee && Callee->HostBody)
      How = Callees[*Callee].usageOf(Position);
    // What a kernel accesses, the host has sent to the device.
    if (I.Kind == Op::Launch)
      for (Usage *Set : {&How.Direct, &How.Indirect})
        if (hasAny(*Set, Usage::Accessed))
          *Set = (*Set & ~Usage::Accessed) | Usage::SentToDevice;
    if (I.Kind == Op::Launch && type(Given.Type).isObject())
      How.Direct = Usage::None;
    pass(Index, Given, How);
  }
  if (I.B != None)
    store(I.B, {});
}

void Follower::visit(Reg Index, const ir::Instr &I) {
  Register &Result = Registers[Index];
  const bool MayBeAddress = I.Type != None && type(I.Type)->Size == 8 &&
                            !type(I.Type).is(TypeKind::Float);
  switch (I.Kind) {
  case Op::Param:
    if (type(I.Type).is(TypeKind::Pointer) || type(I.Type).isObject())
      Result.From.Direct = uint64_t{1} << std::min<size_t>(I.Ref, LastBit);
    return;
  case Op::Local:
    Result.Local = I.Ref;
    return;
  case Op::Get:
    Result.From = Held[I.Ref];
    return;
  case Op::Set:
    Changed |= Held[I.Ref].add(leaving(I.A));
    return;
  case Op::Field:
    Result = Registers[I.A];
    if (I.Ref != None)
      Result.Field = I.Ref;
    return;
  case Op::Index:
  case Op::Cast:
    Result = Registers[I.A];
    return;
  case Op::Binary:
    Result.From = leaving(I.A);
    Result.From.add(leaving(I.B));
    return;
  case Op::Load:
    use(I.A, Usage::Accessed);
    if (MayBeAddress)
      Result.From = contentsAt(I.A);
    return;
  case Op::Store:
    return store(I.A,
                 type(I.Type).is(TypeKind::Pointer) ? leaving(I.B) : Sources());
  case Op::Copy:
    use(I.B, Usage::Accessed);
    return store(I.A,
                 holdsPointers(type(I.Type)) ? contentsAt(I.B) : Sources());
  case Op::Zero:
    return store(I.A, {});
  case Op::Call:
  case Op::Launch:
    if (I.Ref != None && !I.isVirtualCall())
      return call(Index, I, In.Entities[I.Ref]);
    if (const CallTargets *Targets = Pointers.targetsOf(Code, Index)) {
      for (const Entity *Callee : Targets->Functions)
        call(Index, I, Callee);
      if (!Targets->Open)
        return;
    }
    return call(Index, I, nullptr);
  case Op::Opaque:
    if (I.Sub && Into.Unread.empty())
      Into.Unread.push_back({Cause::UnreadCode, I.Loc});
    for (const ir::Argument &Given : F.argumentsOf(I))
      pass(
          Index, Given,
          {Usage::Overwritten | Usage::Kept, Usage::Overwritten | Usage::Kept});
    return;
  case Op::Return:
    if (I.A != None)
      use(leaving(I.A), Usage::Returned);
    return;
  default:
    return;
  }
}

void Follower::run() {
  do {
    Changed = false;
    for (auto [Index, I] : enumerate(F.Code))
      visit(Index, I);
  } while (Changed);
  Into.WrittenMembers.assign(Written.begin(), Written.end());
}

} // namespace

ParameterFlow parameterFlowOf(const Body &Code, size_t Parameters,
                              const PointsTo &Pointers,
                              const Summaries &Callees) {
  ParameterFlow Result{std::vector<ParameterUsage>(Parameters)};
  Follower(Code, Pointers, Callees, Result).run();
  return Result;
}

} // namespace cuptr::engine
