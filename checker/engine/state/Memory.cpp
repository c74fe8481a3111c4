#include "checker/engine/state/Memory.h"

#include "checker/engine/base/Budgets.h"
#include "checker/engine/state/Offsets.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

constexpr unsigned Capacity = RegionMap<ContentsPtr>::Capacity;

Stretch Memory::unknownBytes(int64_t Begin, unsigned Born, const Loss *Why) {
  GenerationBorn.push_back(Born);
  return {.Begin = Begin,
          .Generation = static_cast<unsigned>(GenerationBorn.size() - 1),
          .Why = Why};
}

/// What R holds in a state that has no entry for it. Globals get their regions
/// when first named, which may be after unseen code has run.
const ContentsPtr &Memory::initial(const Region &R, const Runtime &Process) {
  ContentsPtr &Known = Initial[&R];
  if (!Known)
    Known = new Contents(
        &R, R.Starts == Region::Unset ? Stretch{.Kind = Stretch::Unset}
            : R.Starts == Region::Zero
                ? Stretch{.Kind = Stretch::Zero}
                : unknownBytes(Range::Min, R.Address->Born, R.Address->Why));
  if (Process.Disturbed < R.ChangedBy)
    return Known;
  ContentsPtr &Changed = Disturbed[&R];
  if (!Changed)
    wipe(*(Changed = new Contents(*Known)), Range::Min, Range::Max,
         unknownBytes(Range::Min, 0, Process.WhyDisturbed), Intent::Reachable);
  return Changed;
}

void Memory::setInitial(const Region &R, const State &S) {
  const ContentsPtr Current = new Contents(view(S, R));
  Initial[&R] = Current;
}

const Contents &Memory::view(const State &S, const Region &R) {
  const Contents *Found = S.World.Bytes.find(R.Id);
  return Found ? *Found : *initial(R, S.World.Process);
}

Contents &Memory::edit(State &S, const Region &R) {
  ContentsPtr &Entry = S.World.Bytes.entry(R.Id);
  if (!Entry && R.Starts == Region::Unset) {
    Entry = new Contents(&R, {.Kind = Stretch::Unset});
  } else if (!Entry || Entry->UseCount() > 1) {
    Entry = new Contents(Entry ? *Entry : *initial(R, S.World.Process));
    Work += Entry->Stretches.size() / 8;
  }
  return *Entry;
}

void Memory::discard(State &S, const Region &R) {
  if (S.World.Bytes.find(R.Id))
    S.World.Bytes.entry(R.Id) = nullptr;
}

bool Memory::isTracked(const State &S, const Target &T) {
  return T.Base && !T.Base->StandIn && !T.Released && T.Base->hasContents() &&
         T.Base->Id < Capacity && !S.statusOf(*T.Base).Lost.Why;
}

/// Whether T lies at a known place in memory that has escaped, but may still
/// hold flags.
static bool mayHoldFlag(const Target &T) {
  return T.Base && !T.Base->StandIn && !T.Released &&
         T.Base->Memory == Space::Pageable && T.Base->Id < Capacity &&
         constantOffset(T);
}

static bool isInteger(Scalar Type) {
  return Type.Kind == ir::TypeKind::Int || Type.Kind == ir::TypeKind::Bool;
}

const Value *Memory::absentPointer(const Region &Holder, int64_t Offset,
                                   Space Kind) {
  const Value *&Known = Absent[{&Holder, Offset, Kind}];
  if (Known)
    return Known;
  const std::vector<Subobject> Inside = subobjectsAt(Holder.Type, Offset);
  const bool Named =
      Holder.Kind == Region::Variable || Holder.Kind == Region::Global;
  const Region *R = Make.newRegion(
      {.Kind = Holder.Kind,
       .Memory = Kind,
       .Name = Named ? Make.keepText(Holder.Name +
                                     (Inside.empty() ? "" : Inside.back().Path))
                     : "",
       .Origin = Holder.Origin,
       .CreatedWhen = Holder.CreatedWhen});
  R->Address->Born = Holder.Address->Born;
  return Known = Make.addressOf(R);
}

const Value *Memory::unknownValue(Scalar Type, bool Uniform, const Loss *Why,
                                  Fallback Guess) {
  if (const Value *Guessed = Guess ? Guess(Why) : nullptr)
    return Guessed;
  return Type.isPointer() || Uniform ? Make.unknown(Type, Uniform, Why)
                                     : Values::opaque();
}

const Value *Memory::readUnknown(const Stretch &Bytes, int64_t Offset,
                                 Scalar Type, Fallback Guess) {
  auto Fresh = [&](unsigned Born) {
    if (Bytes.Kind == Stretch::Stale && isInteger(Type))
      return Make.lostFlag(Type, {Bytes.Held->exactValue(), Born,
                                  Type.Kind == ir::TypeKind::Int});
    if (Type.IsFlag && Bytes.Why && Bytes.Why->Why == Cause::Budget)
      return Make.lostFlag(Type, {.LostAt = Born});
    return unknownValue(Type, /*Uniform=*/Bytes.Generation, Bytes.Why, Guess);
  };
  if (!Bytes.Generation)
    return Fresh(Make.Math.now());
  const std::tuple Key(Bytes.Generation, Offset + Bytes.Shift,
                       Type.Kind == ir::TypeKind::Float ? -Type.Size
                                                        : Type.Size);
  if (const Value *Known = Seen.lookup(Key))
    return Known;
  const unsigned Born = GenerationBorn[Bytes.Generation];
  const Value *Read = Fresh(Born);
  Read->only()->Terms[0].Sym->Born = Born;
  return Seen[Key] = Read;
}

const Value *Memory::readEscaped(const State &S, const Target &T, Scalar Type,
                                 Fallback Guess) {
  if (isInteger(Type) && mayHoldFlag(T)) {
    const Contents &C = view(S, *T.Base);
    const Stretch &Last = C.Stretches[C.indexAt(*constantOffset(T))];
    if (const std::optional<int64_t> Former =
            Last.isIndivisible() ? Make.formerValue(Last.Held) : std::nullopt)
      return Make.lostFlag(
          Type, {Former, Make.Math.now(), Type.Kind == ir::TypeKind::Int});
  }
  const Loss *Why = T.Base ? S.statusOf(*T.Base).Lost.Why : nullptr;
  return unknownValue(Type, false, Why ? Why : T.Why, Guess);
}

const Value *Memory::read(const Contents &C, int64_t Offset, Scalar Type,
                          Fallback Guess) {
  const size_t Index = C.indexAt(Offset);
  const Stretch &Found = C.Stretches[Index];
  if (C.endOf(Index) < Offset + Type.Size)
    return unknownValue(Type, false, Found.Why, Guess);
  switch (Found.Kind) {
  case Stretch::Scalar:
    if (Found.Begin != Offset || C.endOf(Index) != Offset + Type.Size ||
        (Found.Type == ir::TypeKind::Float) !=
            (Type.Kind == ir::TypeKind::Float))
      break;
    if (Type.isPointer() && Found.Held->only() == Make.Math.constant(0))
      return absentPointer(*C.Of, Offset, Space::Null);
    return Found.Held;
  case Stretch::Zero:
    return Type.isPointer() ? absentPointer(*C.Of, Offset, Space::Null)
                            : Make.constant(0);
  case Stretch::Unset:
    if (Type.isPointer())
      return absentPointer(*C.Of, Offset, Space::Unset);
    break;
  case Stretch::Sparse:
    for (const Column &Candidate : Found.Columns)
      if (Type.isPointer() && Candidate.Offsets.contains(Offset)) {
        const Alternative Either[] = {Candidate.Sample,
                                      {Always, Make.Math.constant(0)}};
        return Make.blur(Either);
      }
    break;
  case Stretch::Unknown:
  case Stretch::Stale:
    return readUnknown(Found, Offset, Type, Guess);
  }
  return unknownValue(Type, false, nullptr, Guess);
}

const Value *Memory::load(State &S, const Pointer &From, Scalar Type,
                          Fallback Guess) {
  settle(S);
  auto Read = [&](const Target &T) {
    if (!isTracked(S, T))
      return readEscaped(S, T, Type, Guess);
    if (std::optional<int64_t> Offset = constantOffset(T))
      return read(view(S, *T.Base), *Offset, Type, Guess);
    return readIndexed(S, T, Type, Guess);
  };
  const Value *Result = nullptr;
  for (const Target &T : From.Targets) {
    // A path on which the pointer is null does not get past the read.
    if (T.isAbsent() && !From.absent())
      continue;
    const Value *Next = Read(T);
    const Guard Here = Result ? Make.Logic.simplify(T.When, S.Path) : Always;
    Result =
        Result ? Make.merge(Result, Make.Logic.negate(Here), Next, Here) : Next;
  }
  return Result;
}

void Memory::forEachTarget(State &S, const Pointer &P,
                           function_ref<void(State &, const Target &)> Change) {
  settle(S);
  if (const Target *Only = P.Targets.size() == 1 ? &P.Targets[0] : P.single())
    return Change(S, *Only);
  for (const Target &T : P.Targets) {
    if (T.isAbsent())
      continue;
    State Changed{T.When, S.World};
    Change(Changed, T);
    settle(Changed);
    State Unchanged{Make.Logic.both(S.Path, Make.Logic.negate(T.When)),
                    std::move(S.World)};
    merge(Changed, Unchanged, Side::Host);
    S.World = std::move(Changed.World);
  }
}

void Memory::overwrite(State &S, const Target &T, int64_t Bytes,
                       ArrayRef<Stretch> With) {
  const int64_t Begin = *constantOffset(T), End = advance(Begin, Bytes);
  Contents &C = edit(S, *T.Base);
  erase_if(C.Indexed, [&](const IndexedValue &Entry) {
    return Entry.Offset->Bounds.Lo < End &&
           advance(Entry.Offset->Bounds.Hi, Entry.Size) > Begin &&
           mayOverlap(Entry.Offset->Pattern, Entry.Size, Begin, End);
  });
  C.replace(Begin, End, With);
  if (C.Stretches.size() > budget::PointerStretches)
    escape(S, *T.Base, Make.loss(Cause::Budget));
}

void Memory::writeEscaped(State &S, const Target &T, const Value *V,
                          Scalar Type) {
  Make.lose(V, T.Base ? S.statusOf(*T.Base).Lost.Why : nullptr);
  if (!mayHoldFlag(T))
    return;
  const size_t Count = view(S, *T.Base).Stretches.size();
  const std::optional<int64_t> Flag =
      isInteger(Type) && Count < 2 * budget::FlagsPerRegion
          ? Make.formerValue(V)
          : std::nullopt;
  if (Flag)
    overwrite(S, T, Type.Size,
              Stretch{.Begin = *constantOffset(T),
                      .Kind = Stretch::Stale,
                      .Type = Type.Kind,
                      .Held = Make.constant(*Flag)});
  else if (Count > 1)
    overwrite(S, T, Type.Size, Stretch{*constantOffset(T)});
}

void Memory::write(State &S, const Target &T, const Value *V, Scalar Type) {
  noteWrite(S, T, Type.Size);
  if (!isTracked(S, T))
    return writeEscaped(S, T, V, Type);
  const std::optional<int64_t> Offset = constantOffset(T);
  if (!Offset)
    return writeIndexed(S, T, V, Type);
  Stretch Written{
      .Begin = *Offset, .Kind = Stretch::Scalar, .Type = Type.Kind, .Held = V};
  const Contents *Old = S.World.Bytes.find(T.Base->Id);
  if (Old && Old->Stretches.size() > budget::Stretches && !Type.isPointer() &&
      !V->holdsPointer())
    Written = {.Begin = *Offset, .Why = Make.loss(Cause::Budget)};
  else if (V->isOpaque() && Type.Kind != ir::TypeKind::Float)
    Written.Held = Make.unknown(Type);
  else if (V->isOpaque() && view(S, *T.Base).isBlank())
    return;
  else if (V->isOpaque())
    Written = {.Begin = *Offset, .Kind = Stretch::Sparse};
  overwrite(S, T, Type.Size, Written);
}

void Memory::store(State &S, const Pointer &To, const Value *V, Scalar Type) {
  forEachTarget(S, To,
                [&](State &Part, const Target &T) { write(Part, T, V, Type); });
}

void Memory::forEachValue(const State &S, const Target &At, int64_t Bytes,
                          function_ref<void(const Value *)> Visit) {
  if (!At.Base || !At.Base->hasContents() || At.Base->Id >= Capacity)
    return;
  const Range Offsets = At.Offset->Bounds;
  // A copy keeps the contents alive while Visit changes the state.
  const ContentsPtr Held(const_cast<Contents *>(&view(S, *At.Base)));
  Work += Held->Stretches.size();
  Held->forEachValue(Offsets.Lo, advance(Offsets.Hi, Bytes), Visit);
}

std::optional<Stretch> Memory::stretchAt(const State &S, const Target &At) {
  if (!isTracked(S, At) || !constantOffset(At))
    return std::nullopt;
  const Contents &C = view(S, *At.Base);
  return C.Stretches[C.indexAt(*constantOffset(At))];
}

} // namespace cuptr::engine
