// Changes to whole ranges of memory: forgetting, clearing and copying.
#include "checker/engine/base/Budgets.h"
#include "checker/engine/state/Offsets.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

/// Puts With in place of [Begin, End). Constants that were merely within reach
/// stay behind as stale.
void Memory::wipe(Contents &C, int64_t Begin, int64_t End, Stretch With,
                  Intent How) {
  SmallVector<Stretch, 4> New{With};
  const bool KeepsFlags =
      How == Intent::Reachable && C.Of->Memory == Space::Pageable;
  for (size_t Index = C.indexAt(Begin);
       KeepsFlags && Index < C.Stretches.size() && C.endOf(Index) <= End &&
       New.size() < 2 * budget::FlagsPerRegion;
       ++Index) {
    const Stretch &Old = C.Stretches[Index];
    const std::optional<int64_t> Former =
        Old.isIndivisible() && Old.Begin >= Begin &&
                (Old.Type == ir::TypeKind::Int ||
                 Old.Type == ir::TypeKind::Bool)
            ? Make.formerValue(Old.Held)
            : std::nullopt;
    if (!Former)
      continue;
    if (New.back().Begin == Old.Begin)
      New.pop_back();
    New.push_back(
        {.Begin = Old.Begin,
         .Kind = Stretch::Stale,
         .Type = Old.Type,
         .Generation = With.Generation,
         .Held = Old.Held->exactValue() ? Old.Held : Make.constant(*Former),
         .Why = With.Why});
    if (C.endOf(Index) < End)
      New.emplace_back(With).Begin = C.endOf(Index);
  }
  C.Indexed.clear();
  C.replace(Begin, End, New);
}

void Memory::forget(State &S, const Target &T, int64_t Bytes, const Loss *Why,
                    Intent How) {
  noteWrite(S, T, Bytes);
  if (!isTracked(S, T) || view(S, *T.Base).isBlank())
    return;
  Why = Why ? Why : Make.loss(Cause::UnknownValue);
  forEachValue(S, T, Bytes, [&](const Value *V) { Make.lose(V, Why); });
  const Range Offsets = Make.Logic.rangeOf(T.Offset, T.When);
  wipe(edit(S, *T.Base), Offsets.Lo, advance(Offsets.Hi, Bytes),
       Offsets.isExact() ? unknownBytes(Offsets.Lo, Make.Math.now(), Why)
                         : Stretch{.Begin = Offsets.Lo, .Why = Why},
       How);
}

void Memory::forget(State &S, const Pointer &To, int64_t Bytes,
                    const Loss *Why) {
  for (const Target &T : To.Targets)
    forget(S, T, Bytes, Why);
}

void Memory::forgetReachable(State &S, const Value *V, int64_t Bytes,
                             bool ReadOnly, const Loss *Why,
                             function_ref<void(const Region &)> Visit) {
  SmallDenseSet<const Region *, 8> Done;
  SmallVector<const Region *, 8> Work;
  auto Reach = [&](const Value *Held) {
    Held->forEachRegion([&](const Region &R) {
      if (Done.insert(&R).second)
        Work.push_back(&R);
    });
  };
  auto Clear = [&](const Target &T, int64_t Length, bool Keep) {
    if (!T.Base)
      return;
    if (Visit)
      Visit(*T.Base);
    forEachValue(S, T, Length, Reach);
    // The address of a lone number is passed for it to be written.
    if (!Keep && T.Base->Kind != Region::Literal)
      forget(S, T, Length, Why,
             Length <= 8 ? Intent::Meant : Intent::Reachable);
  };
  if (V->holdsPointer())
    for (const Target &T : resolve(S, V).Targets)
      Clear(T, Bytes, ReadOnly);
  while (!Work.empty()) {
    const Region *R = Work.pop_back_val();
    Clear({R, R->Address->Alone,
           Make.Math.constant(R->Interior ? -LargestOffset : 0), nullptr,
           S.Path, &S.statusOf(*R)},
          ToEnd, false);
  }
}

void Memory::zero(State &S, const Pointer &To, const Poly *Bytes,
                  int64_t Limit) {
  forEachTarget(S, To, [&](State &Part, const Target &T) {
    noteWrite(Part, T, Bytes ? Bytes->Bounds.Hi : Limit);
    if (!isTracked(Part, T))
      return;
    const std::optional<int64_t> Offset = constantOffset(T);
    std::optional<int64_t> Length = Bytes ? Bytes->exactValue() : std::nullopt;
    if (!Length && Offset == 0 && Bytes && Bytes == T.size())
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
  noteWrite(S, To, Length.value_or(Limit));
  auto Moved = [&](const Value *V) { return Move ? Make.moved(V, *Move) : V; };
  const std::optional<int64_t> Target =
      isTracked(S, To) ? constantOffset(To) : std::nullopt;
  const std::optional<int64_t> Source =
      isTracked(S, From) ? constantOffset(From) : std::nullopt;
  // A copy of unknown length into fresh memory is taken to bring all there is:
  // whatever it leaves out is unset, and wrong to read anyway.
  if (!Length && Target && Source && Limit == ToEnd) {
    const Contents &Old = view(S, *To.Base);
    const size_t Index = Old.indexAt(*Target);
    if (Old.endOf(Index) == Range::Max &&
        Old.Stretches[Index].Kind == Stretch::Unset)
      Length = ToEnd;
  }
  if (Length && Target && Source) {
    SmallVector<Stretch, 4> Copied =
        view(S, *From.Base).slice(*Source, advance(*Source, *Length));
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
    return overwrite(S, To, *Length, Copied);
  }

  // One element of an array: its pointers travel one by one.

  SmallVector<std::pair<int64_t, const Value *>, 4> Pointers;
  const bool IsElement = Length && *Length <= budget::ElementBytes &&
                         *Length % 8 == 0 && isTracked(S, From);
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
            const Atom *Base = A.Number->base();
            return Base && Base->Target &&
                   Base->Target->Memory != Space::Unknown &&
                   Base->Target->Memory < Space::Null;
          }))
        Pointers.emplace_back(At, Moved(V));
    }
  if (SourceHasPointers && !(IsElement && Source))
    forEachValue(S, From, Length.value_or(Limit),
                 [&](const Value *V) { Make.lose(V); });
  if (Pointers.empty() || Target || !isTracked(S, To)) {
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
