// Changes to whole ranges of memory: forgetting, clearing and copying.
#include "checker/engine/state/Memory.h"
#include "checker/engine/state/Offsets.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

void Memory::forget(State &S, const Target &T, int64_t Bytes, bool Meant) {
  if (T.Base)
    Modes.noteLoss(
        T.Base, {T.Offset->Bounds.Lo, advance(T.Offset->Bounds.Hi, Bytes) - 1},
        Meant);
  // What an untracked region held need only be given up once.
  if (T.Base && T.Base->Untracked && S.Regions.find(T.Base->Id)) {
    view(S, T.Base).forEachValue(Range::Min, Range::Max,
                                 [&](const Value *V) { Make.lose(V); });
    discard(S, T.Base);
  }
  if (!isTracked(T) || view(S, T.Base).isBlank())
    return;
  forEachValue(S, T, Bytes, [&](const Value *V) { Make.lose(V); });
  const Range Offsets = Make.Logic.rangeOf(T.Offset, T.When);
  Contents &C = edit(S, T.Base);
  C.Indexed.clear();
  C.replace(Offsets.Lo, advance(Offsets.Hi, Bytes),
            Offsets.isExact() ? unknownBytes(Offsets.Lo, Make.Math.now())
                              : Stretch{Offsets.Lo});
}

void Memory::forget(State &S, const Pointer &To, int64_t Bytes) {
  for (const Target &T : To.Targets)
    forget(S, T, Bytes);
}

void Memory::forgetReachable(State &S, const Value *V, int64_t Bytes,
                             bool ReadOnly,
                             function_ref<void(Region &)> Visit) {
  SmallDenseSet<const Region *, 8> Done;
  SmallVector<Region *, 8> Work;
  auto Reach = [&](const Value *Held) {
    for (const Alternative &A : Held->Alternatives)
      if (Symbol *Base = A.Number->base();
          Base && Base->Target && Done.insert(Base->Target).second)
        Work.push_back(Base->Target);
  };
  auto Clear = [&](const Target &T, int64_t Length, bool Keep) {
    if (!T.Base)
      return;
    if (Visit)
      Visit(*T.Base);
    forEachValue(S, T, Length, Reach);
    // The address of a lone number is passed for it to be written.
    if (!Keep && T.Base->Kind != Region::Literal)
      forget(S, T, Length, /*Meant=*/Length <= 8);
  };
  if (V->holdsPointer())
    for (const Target &T : Make.resolve(V, S.Path).Targets)
      Clear(T, Bytes, ReadOnly);
  while (!Work.empty()) {
    Region *R = Work.pop_back_val();
    Clear({R, R->Address->Alone,
           Make.Math.constant(R->Interior ? -LargestOffset : 0), nullptr,
           S.Path},
          ToEnd, false);
  }
}

void Memory::zero(State &S, const Pointer &To, const Poly *Bytes,
                  int64_t Limit) {
  forEachTarget(S, To, [&](State &Part, const Target &T) {
    if (!isTracked(T))
      return;
    const std::optional<int64_t> Offset = constantOffset(T);
    std::optional<int64_t> Length = Bytes ? Bytes->exactValue() : std::nullopt;
    if (!Length && Offset == 0 && Bytes && Bytes == T.Base->Size)
      Length = ToEnd;
    if (Offset && Length)
      overwrite(Part, T, *Length,
                Stretch{.Begin = *Offset, .Kind = Stretch::Zero});
    else
      forget(Part, T, Length.value_or(Limit));
  });
}

void Memory::copy(State &S, const Target &To, const Target &From,
                  const Poly *Bytes, int64_t Limit, const Step *Move) {
  std::optional<int64_t> Length = Bytes ? Bytes->exactValue() : std::nullopt;
  if (Length && *Length <= 0)
    return;
  auto Moved = [&](const Value *V) { return Move ? Make.moved(V, *Move) : V; };
  const std::optional<int64_t> Target =
      isTracked(To) ? constantOffset(To) : std::nullopt;
  const std::optional<int64_t> Source =
      isTracked(From) ? constantOffset(From) : std::nullopt;
  // A copy of unknown length into fresh memory is taken to bring all there is:
  // whatever it leaves out is unset, and wrong to read anyway.
  if (!Length && Target && Source && Limit == ToEnd) {
    const Contents &Old = view(S, To.Base);
    const size_t Index = Old.indexAt(*Target);
    if (Old.endOf(Index) == Range::Max &&
        Old.Stretches[Index].Kind == Stretch::Unset)
      Length = ToEnd;
  }
  if (Length && Target && Source) {
    SmallVector<Stretch, 4> Copied =
        view(S, From.Base).slice(*Source, advance(*Source, *Length));
    const int64_t Distance = *Target - *Source;
    for (Stretch &Part : Copied) {
      Part.Begin += Distance;
      Part.Shift -= Distance;
      if (Part.Held)
        Part.Held = Moved(Part.Held);
      if (Part.Columns.empty())
        continue;
      SmallVector<Column, 4> Columns(Part.Columns);
      for (Column &Shifted : Columns) {
        Shifted.Offsets = Shifted.Offsets + Congruence::exactly(Distance);
        Shifted.Sample =
            Moved(Make.of(Shifted.Sample.Number, Shifted.Sample.History))
                ->Alternatives[0];
      }
      Part.Columns = Make.keep(ArrayRef<Column>(Columns));
    }
    Modes.noteLoss(To.Base, {*Target, advance(*Target, *Length) - 1},
                   /*Meant=*/true);
    for (const Stretch &Part : Copied)
      if (Part.Kind == Stretch::Scalar)
        Modes.noteWrite(To, Part.Begin, Part.Held, {Part.Type});
    return overwrite(S, To, *Length, Copied);
  }

  // One element of an array: its pointers travel one by one.
  constexpr int64_t LargestElement = 256;
  SmallVector<std::pair<int64_t, const Value *>, 4> Pointers;
  const bool IsElement = Length && *Length <= LargestElement &&
                         *Length % 8 == 0 && isTracked(From);
  bool SourceHasPointers = false;
  if (From.Base)
    forEachValue(S, From, Length.value_or(Limit), [&](const Value *V) {
      SourceHasPointers |= V->holdsPointer();
    });
  if (IsElement && SourceHasPointers)
    for (int64_t At = 0; At < *Length; At += 8) {
      Pointer Word{{From}};
      Word.Targets[0].Offset = Make.Math.add(From.Offset, At);
      if (const Value *V = load(S, Word, Scalar::pointer());
          any_of(V->Alternatives, [](const Alternative &A) {
            const Symbol *Base = A.Number->base();
            return Base && Base->Target &&
                   Base->Target->Memory != Space::Unknown &&
                   Base->Target->Memory < Space::Null;
          }))
        Pointers.emplace_back(At, Moved(V));
    }
  if (SourceHasPointers && !(IsElement && Source))
    forEachValue(S, From, Length.value_or(Limit),
                 [&](const Value *V) { Make.lose(V); });
  if (Pointers.empty() || Target || !isTracked(To)) {
    forget(S, To, Length.value_or(Limit));
  } else {
    for (int64_t At = 0; At < *Length; At += 8)
      if (!is_contained(make_first_range(Pointers), At)) {
        engine::Target Word = To;
        Word.Offset = Make.Math.add(To.Offset, At);
        write(S, Word, Values::opaque(), Scalar::size());
      }
  }
  for (auto [At, V] : Pointers) {
    engine::Target Word = To;
    Word.Offset = To.Base ? Make.Math.add(To.Offset, At) : nullptr;
    write(S, Word, V, Scalar::pointer());
  }
}

void Memory::copy(State &S, const Pointer &To, const Pointer &From,
                  const Poly *Bytes, int64_t Limit, const Step *Move) {
  forEachTarget(S, To, [&](State &Outer, const Target &Destination) {
    Pointer Sources = From;
    for (Target &T : Sources.Targets)
      T.When = Make.Logic.both(T.When, Outer.Path);
    erase_if(Sources.Targets, [](const Target &T) { return T.When == Never; });
    if (Sources.Targets.empty() || Sources.absent())
      Sources.Targets.assign(1, {.When = Outer.Path});
    forEachTarget(Outer, Sources, [&](State &Inner, const Target &Source) {
      copy(Inner, Destination, Source, Bytes, Limit, Move);
    });
  });
}

} // namespace cuptr::engine
