// Copies, memsets and the symbol functions.
#include "checker/engine/library/LibraryCall.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

const Poly *LibraryCall::span(const Poly *Width, const Formula &Rows,
                              const Formula &Pitch) {
  const Poly *Count = number(Rows), *Stride = number(Pitch);
  auto IsZero = [&](const Poly *Number) {
    return Number && Make.Logic.implies(S.Path, Make.Logic.isZero(Number));
  };
  if (IsZero(Count) || IsZero(Width))
    return Make.Math.constant(0);
  if (!Rows || !Width || (Count && Count->exactValue() == 1))
    return Width;
  if (!Count || !Stride)
    return nullptr;
  Algebra &Math = Make.Math;
  return Math.add(Math.apply(Operation::Mul, Math.add(Count, -1), Stride),
                  Width);
}

/// Whether the pitch is less than the width, as when it counts elements. Some
/// functions read a pitch of zero as the width.
static bool isTooNarrow(const Poly *Pitch, const Poly *Width, Algebra &Math) {
  if (Pitch->isConstant())
    return Pitch->Constant > 0 && Width->Bounds.Lo > Pitch->Constant;
  const int64_t Times =
      Width->isConstant() ? 0 : Width->Terms[0].Factor / Pitch->Terms[0].Factor;
  return Times > 1 && Math.scale(Pitch, Times) == Width;
}

Transfer::End LibraryCall::endOf(const Actual &Given, const Poly *Width,
                                 const Formula &Rows, const Formula &Pitch) {
  Transfer::End End{operand(Given)};
  End.Bytes = span(Width, Rows, Pitch);
  const Poly *Stride = number(Pitch);
  End.RowsOverlap = Stride && End.Bytes && End.Bytes != Width &&
                    End.Bytes->exactValue() != 0 &&
                    isTooNarrow(Stride, Width, Make.Math);
  End.LeavesRegistration = End.Address.bad([&](const Target &T) {
    return Ongoing.Events.leavesRegistration(S, T, End.Bytes);
  });
  return End;
}

const Value *LibraryCall::resolveSymbol(const Actual &Given,
                                        std::optional<Transfer::End> Other) {
  SymbolUse Event{site(), Callee.name(), operand(Given), {}, std::move(Other)};
  if (Given.Type && Given.Type->Reference &&
      Given.Type.element().is(TypeKind::Pointer) &&
      Event.Given.Address.in(Space::Pageable))
    Event.Held =
        Mem.resolve(S, Mem.load(S, Event.Given.Address, Scalar::pointer()));
  Ongoing.Events.emit(S, Event);
  SmallVector<Alternative, 2> Variables;
  bool AllSymbols = true;
  for (const Alternative &A : Given.Held->Alternatives) {
    const Region *Shadow = Make.regionOf(A.Number);
    const bool IsSymbol =
        Shadow && Shadow->Declared && A.Number == Shadow->Address->Alone &&
        (Shadow->Memory == Space::Shadow || Shadow->Memory == Space::Managed);
    AllSymbols &= IsSymbol;
    Variables.push_back(
        {A.When,
         IsSymbol
             ? Ongoing.Variables.storageOf(*Shadow->Declared)->Address->Alone
             : Make.unknown(Scalar::pointer())->only()});
  }
  if (AllSymbols)
    return Make.choice(Variables);
  // The call may mean any symbol at all.
  const bool IsMistaken = Event.Given.Address.all(
      [](const Target &T) { return T.Base->Memory != Space::Unknown; });
  for (const Entity *Variable : Ongoing.Whole.DeviceVariables)
    if (Variable->isDeviceVariable() && (Variable->Written || IsMistaken))
      Mem.escape(S, *Ongoing.Variables.storageOf(*Variable), nullptr);
  return IsMistaken ? nullptr : Make.choice(Variables);
}

void LibraryCall::noteUse(const Transfer::End &End, const Poly *Width) {
  Moved |= End.Address.kinds();
  if (End.Bytes && Ongoing.side() == Side::Host)
    Ongoing.Touches.note(S, End,
                         {.At = site(),
                          .Api = Callee.name(),
                          .Does = End.Writes ? Touch::Write : Touch::Read,
                          .IsTransfer = true,
                          .Bytes = End.Bytes,
                          .Solid = Width});
  if (End.Writes && End.Expected != Expectation::Host)
    Ongoing.Unwritten.noteDeviceWrite(S, End.Address);
  if (End.Expected != Expectation::Any)
    Ongoing.Events.noteUse(End.Address, End.Expected == Expectation::Host
                                            ? Side::Host
                                            : Side::Device);
  if (End.Writes)
    Ongoing.Events.noteWrite(S, End.Address);
}

void LibraryCall::symbol(const Model::SymbolEffect &Effect) {
  const std::optional<Actual> Given = evaluate(Effect.Symbol);
  if (!Given)
    return;
  const Value *Variable = resolveSymbol(*Given, std::nullopt);
  if (!Variable)
    Variable = Make.unknown(Scalar::pointer());
  if (Effect.AddressInto)
    assign(Effect.AddressInto, Make.moved(Variable, {.Kind = Step::Returned,
                                                     .At = site(),
                                                     .Name = Callee.name()}));
  const Region *R =
      Variable->only() ? Make.regionOf(Variable->only()) : nullptr;
  if (Effect.SizeInto)
    assign(Effect.SizeInto, R && R->Size ? Make.of(R->Size) : Values::opaque());
}

void LibraryCall::copy(const Model::CopyEffect &Effect) {
  static constexpr struct {
    const char *Name;
    Expectation From, To;
  } Kinds[] = {
      {"cudaMemcpyHostToHost", Expectation::Host, Expectation::Host},
      {"cudaMemcpyHostToDevice", Expectation::Host, Expectation::Device},
      {"cudaMemcpyDeviceToHost", Expectation::Device, Expectation::Host},
      {"cudaMemcpyDeviceToDevice", Expectation::Device, Expectation::Device}};
  Transfer Event{
      .At = site(), .Api = Callee.name(), .NullAllowed = Effect.Optional};
  Expectation ToMemory = Effect.ToMemory, FromMemory = Effect.FromMemory;
  if (const Poly *Kind = number(Effect.Kind);
      Kind && Kind->Bounds.isExact() && Kind->Bounds.within({0, 3})) {
    const auto &Known = Kinds[Kind->Bounds.Lo];
    std::tie(Event.Kind, ToMemory, FromMemory) =
        std::tie(Known.Name, Known.To, Known.From);
  }
  const Poly *Width = number(Effect.Bytes);
  std::optional<Actual> To = evaluate(Effect.To), From = evaluate(Effect.From);
  auto EndOf = [&](const Actual &Given, bool Writes) {
    Transfer::End End = endOf(Given, Width, Effect.Rows,
                              Writes ? Effect.ToPitch : Effect.FromPitch);
    End.Expected = Writes ? ToMemory : FromMemory;
    End.Writes = Writes;
    return End;
  };
  const bool Uploads = static_cast<bool>(Effect.ToSymbol);
  std::optional<Actual> Symbol =
      evaluate(Uploads ? Effect.ToSymbol : Effect.FromSymbol);
  if (Symbol) {
    const std::optional<Actual> &Other = Uploads ? From : To;
    const Poly *Offset =
        Effect.Offset ? number(Effect.Offset) : Make.Math.constant(0);
    const Value *Variable = resolveSymbol(
        *Symbol, Other ? std::optional(EndOf(*Other, !Uploads)) : std::nullopt);
    if (!Variable)
      return To ? Mem.forget(S, operand(*To).Address, To->Extent) : void();
    Symbol->Held = Make.offset(Variable, Offset ? Offset : Make.Math.unknown());
    Symbol->Extent = ToEnd;
    (Uploads ? To : From) = Symbol;
  }
  for (const bool Writes : {true, false})
    if (const std::optional<Actual> &Given = Writes ? To : From) {
      Event.Ends.push_back(EndOf(*Given, Writes));
      Transfer::End &End = Event.Ends.back();
      End.IsSymbol = Symbol && Writes == Uploads;
      const Target *Only = End.Address.single();
      const std::optional<Stretch> There =
          Only ? Mem.stretchAt(S, *Only) : std::nullopt;
      End.IsUnwritten = There && (There->Kind == Stretch::Unset ||
                                  There->Kind == Stretch::Zero);
    }
  const bool Empty = any_of(Event.Ends, [](const Transfer::End &End) {
    return End.Bytes && End.Bytes->exactValue() == 0;
  });
  for (const Transfer::End &End : reverse(Event.Ends))
    if (!Effect.Direct)
      noteUse(End, Width);
    else if (!Empty)
      Ongoing.Events.access(S, {.At = site(),
                                .Through = End,
                                .By = Ongoing.side(),
                                .Writes = End.Writes,
                                .Api = Callee.name(),
                                .Bytes = End.Bytes,
                                .Copies = true});
  if (!Effect.Direct && !Empty) {
    Ongoing.Events.emit(S, Event);
    Ongoing.Unwritten.noteDownload(S, Event);
  }
  // What a copy that cannot work was meant to fill must not seem unset.
  if (!Effect.Direct && any_of(Event.Ends, [&](const Transfer::End &End) {
        return End.misplaced() || End.Address.bad([&](const Target &T) {
          return Ongoing.Events.overflow(T, End.Bytes).has_value();
        });
      })) {
    for (const Transfer::End &End : Event.Ends)
      Mem.forget(S, End.Address, (End.Writes ? To : From)->Extent);
    Ongoing.Unwritten.noteUnseenWrites(S);
    return;
  }

  if (S.World.Process.Recording && !Effect.Direct)
    for (const std::optional<Actual> &Given : {To, From})
      if (Given)
        Ongoing.Unseen.handOver(S, {Given->Held, {}, Given->Where});
  if (!To)
    return;
  const Step Move{.Kind = Step::Copied, .At = site(), .Name = Callee.name()};
  if (From && !Effect.Rows && Effect.Bytes) {
    Mem.copy(S, Event.Ends[0].Address, Event.Ends[1].Address, Width,
             std::min(To->Extent, From->Extent), &Move);
    // Whatever lies past the source's own object is not known to be spared.
    if (!(Width && Width->exactValue()) && From->Extent < To->Extent)
      Mem.forget(S, Event.Ends[0].Address, To->Extent);
    return;
  }
  if (From)
    Mem.forEachValue(S, Event.Ends[1].Address.Targets[0], From->Extent,
                     [&](const Value *V) { Make.lose(V); });
  Mem.forget(S, Event.Ends[0].Address, To->Extent);
}

void LibraryCall::fill(const Model::FillEffect &Effect) {
  const std::optional<Actual> To = evaluate(Effect.Pointer);
  if (!To)
    return;
  Transfer::End End =
      endOf(*To, number(Effect.Bytes), Effect.Rows, Effect.Pitch);
  End.Expected = Effect.Memory;
  End.Writes = true;
  const Poly *Bytes = End.Bytes;
  if (Bytes && Bytes->exactValue() == 0)
    return;
  if (Effect.Direct) {
    Ongoing.Events.access(S, {.At = site(),
                              .Through = End,
                              .By = Ongoing.side(),
                              .Writes = true,
                              .Api = Callee.name(),
                              .Bytes = Bytes});
  } else {
    noteUse(End, number(Effect.Bytes));
    if (End.misplaced())
      Ongoing.Unwritten.noteUnseenWrites(S);
    Ongoing.Events.emit(
        S, Transfer{.At = site(), .Api = Callee.name(), .Ends = {End}});
    if (S.World.Process.Recording)
      Make.lose(To->Held);
  }
  const Poly *With = number(Effect.Value);
  if (With && With->exactValue() == 0 && !Effect.Rows)
    Mem.zero(S, End.Address, Bytes, To->Extent);
  else
    Mem.forget(S, End.Address,
               Bytes && Bytes->exactValue() ? *Bytes->exactValue()
                                            : To->Extent);
}

} // namespace cuptr::engine
