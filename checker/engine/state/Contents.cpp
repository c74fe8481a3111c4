#include "checker/engine/state/Contents.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

bool Stretch::sameBytes(const Stretch &Other) const {
  if (Kind != Other.Kind)
    return false;
  switch (Kind) {
  case Unknown:
    return Generation == Other.Generation &&
           (!Generation || Shift == Other.Shift);
  case Scalar:
    return Begin == Other.Begin && Held->sameAs(Other.Held);
  case Stale:
    return Begin == Other.Begin && Generation == Other.Generation &&
           Held->sameAs(Other.Held);
  case Sparse:
    return Columns.size() == Other.Columns.size() &&
           (Columns.empty() || Columns.data() == Other.Columns.data());
  default:
    return true;
  }
}

size_t Contents::indexAt(int64_t Offset) const {
  return partition_point(Stretches,
                         [&](const Stretch &S) { return S.Begin <= Offset; }) -
         Stretches.begin() - 1;
}

SmallVector<Stretch, 4> Contents::slice(int64_t Begin, int64_t End) const {
  SmallVector<Stretch, 4> Result;
  for (size_t Index = indexAt(Begin);
       Index < Stretches.size() && Stretches[Index].Begin < End; ++Index) {
    Stretch Part = Stretches[Index];
    if (Part.isIndivisible() && (Part.Begin < Begin || endOf(Index) > End))
      Part = {Part.Begin};
    Part.Begin = std::max(Part.Begin, Begin);
    Result.push_back(Part);
  }
  return Result;
}

void Contents::replace(int64_t Begin, int64_t End, ArrayRef<Stretch> With) {
  if (Begin >= End)
    return;
  size_t First = indexAt(Begin);
  const size_t Last = End == Range::Max ? Stretches.size() - 1 : indexAt(End);
  SmallVector<Stretch, 4> New;
  auto Append = [&](const Stretch &Next) {
    if (New.empty() || !New.back().sameBytes(Next))
      New.push_back(Next);
  };
  auto Remnant = [](const Stretch &Whole, int64_t From) {
    Stretch Part = Whole.isIndivisible() ? Stretch() : Whole;
    Part.Begin = From;
    return Part;
  };
  if (Stretches[First].Begin < Begin)
    Append(Remnant(Stretches[First], Stretches[First].Begin));
  else if (First > 0)
    Append(Stretches[--First]);
  for_each(With, Append);
  if (End != Range::Max)
    Append(Stretches[Last].Begin == End ? Stretches[Last]
                                        : Remnant(Stretches[Last], End));

  auto *Position = Stretches.begin() + First;
  if (const size_t Old = Last + 1 - First; New.size() == Old)
    llvm::copy(New, Position);
  else
    Stretches.insert(Stretches.erase(Position, Position + Old), New.begin(),
                     New.end());
}

bool Contents::isWellFormed() const {
  return !Stretches.empty() && Stretches[0].Begin == Range::Min &&
         std::ranges::adjacent_find(Stretches, std::greater_equal(),
                                    &Stretch::Begin) == Stretches.end() &&
         all_of(Stretches,
                [](const Stretch &S) { return !S.isIndivisible() || S.Held; });
}

void Contents::forEachValue(int64_t Begin, int64_t End,
                            function_ref<void(const Value *)> Visit) const {
  for (size_t Index = indexAt(Begin);
       Index < Stretches.size() && Stretches[Index].Begin < End; ++Index) {
    if (Stretches[Index].Kind == Stretch::Scalar)
      Visit(Stretches[Index].Held);
    for (const Column &C : Stretches[Index].Columns) {
      const Value Sample{C.Sample};
      Visit(&Sample);
    }
  }
  for (const IndexedValue &Entry : Indexed)
    if (!Entry.Offset->Bounds.meet({Begin, End - 1}).isEmpty())
      Visit(Entry.Held);
}

} // namespace cuptr::engine
