// Reads and writes at offsets that are not constants.
#include "checker/engine/base/Budgets.h"
#include "checker/engine/state/Offsets.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

/// Chooses among the values that an uncertain offset may select, or returns
/// null if unknown bytes are among them.
const Value *Memory::readCandidates(const Contents &C, const Target &T,
                                    Scalar Type) {
  Range Offsets = Make.Logic.rangeOf(T.Offset, T.When);
  if (T.Base->Kind != Region::Symbolic && !T.isInterior())
    Offsets = Offsets.meet(
        {0, T.size() ? T.size()->Bounds.Hi - Type.Size : Range::Max});
  const Congruence Pattern = T.Offset->Pattern;
  SmallVector<Alternative, 8> Candidates;
  bool Exact = true;
  for (size_t Index = C.indexAt(Offsets.Lo);
       Index < C.Stretches.size() && C.Stretches[Index].Begin <= Offsets.Hi;
       ++Index) {
    const Stretch &Next = C.Stretches[Index];
    if (!mayOverlap(Pattern, Type.Size, Next.Begin, C.endOf(Index)))
      continue;
    if (Next.Kind == Stretch::Scalar) {
      const Value *Held = read(C, Next.Begin, Type, nullptr);
      if (Held->isOpaque() || !Pattern.contains(Next.Begin))
        return nullptr;
      const Guard Here =
          Make.Logic.isZero(Make.Math.add(T.Offset, -Next.Begin));
      for (const Alternative &A : Held->Alternatives)
        Candidates.push_back(
            {Make.Logic.both(A.When, Here), A.Number, A.History});
      continue;
    }
    if (!Type.isPointer() || Next.isUnknown())
      return nullptr;
    Exact = false;
    const auto *Match = find_if(Next.Columns, [&](const Column &Candidate) {
      return Pattern.fixesRemainderBy(Candidate.Offsets.Modulus) &&
             Candidate.Offsets.contains(Pattern.Residue);
    });
    if (Match != Next.Columns.end())
      Candidates.push_back(Match->Sample);
    else if (Next.Kind == Stretch::Sparse)
      return nullptr;
  }
  if (Candidates.empty())
    return nullptr;
  if (Exact)
    return Make.choice(Candidates);
  Candidates.push_back({Always, Make.Math.constant(0)});
  return Make.blur(Candidates);
}

static void remember(Contents &C, IndexedValue Entry) {
  // A pointer must not outlast the flag that may tell its kind.
  if (C.Indexed.size() == budget::IndexedValues)
    C.Indexed.erase(C.Indexed.begin(), C.Indexed[0].Held->holdsPointer()
                                           ? C.Indexed.begin() + 1
                                           : C.Indexed.end());
  C.Indexed.push_back(Entry);
}

const Value *Memory::readIndexed(State &S, const Target &T, Scalar Type,
                                 Fallback Guess) {
  const Contents &C = view(S, *T.Base);
  for (const IndexedValue &Entry : C.Indexed)
    if (Entry.Offset == T.Offset && Entry.Size == Type.Size)
      return Entry.Held;
  if (Type.Kind == ir::TypeKind::Float)
    return Values::opaque();
  const Value *Found = C.isBlank() ? nullptr : readCandidates(C, T, Type);
  if (!Found || Found->isOpaque())
    Found = unknownValue(Type, false, C.Stretches.back().Why, Guess);
  // `if (p[i]) use(p[i])` must see one pointer twice.
  if (Type.isPointer() && T.When == S.Path)
    remember(edit(S, *T.Base), {T.Offset, Type.Size, Found});
  return Found;
}

Stretch Memory::withColumn(const Stretch &Old, const Column &New) {
  SmallVector<Column, 4> Columns;
  for (const Column &Known : Old.Columns) {
    const int64_t Stride = std::gcd(Known.Offsets.Modulus, New.Offsets.Modulus);
    if ((Known.Offsets.Residue - New.Offsets.Residue) % Stride != 0) {
      Columns.push_back(Known);
      continue;
    }
    // Once a column is mixed, later stores must not make it look pure again.
    if (!Values::commonKind({Known.Sample, New.Sample}))
      return {Old.Begin};
    if (New.Offsets.Modulus % Known.Offsets.Modulus == 0)
      return Old;
  }
  Columns.push_back(New);
  return {.Begin = Old.Begin,
          .Kind = Stretch::Sparse,
          .Columns = Make.keep(ArrayRef<Column>(Columns))};
}

void Memory::writeIndexed(State &S, const Target &T, const Value *V,
                          Scalar Type) {
  const bool StoresPointer = V->holdsPointer();
  const bool MayBeFlag = Type.IsFlag && !V->isOpaque();
  if (!StoresPointer && !MayBeFlag && view(S, *T.Base).isBlank())
    return;
  Make.lose(V);
  Range Offsets = Make.Logic.rangeOf(T.Offset, T.When);
  Offsets.Hi = advance(Offsets.Hi, Type.Size);
  const Congruence Pattern = T.Offset->Pattern;
  // By the aliasing rules, a store of another type cannot hit a pointer.
  const bool HitsPointers =
      Type.isPointer() || Type.Size == 1 ||
      (Type.Kind != ir::TypeKind::Float && Type.Size >= 8);
  // A column's sample could not tell that a later pointer is registered.
  const Region *Kind = StoresPointer && Pattern.Modulus >= 8 &&
                               resolve(S, V).all([](const Target &Stored) {
                                 return Stored.Memory != Space::Unknown;
                               })
                           ? Values::commonKind(V->Alternatives)
                           : nullptr;
  const Alternative *Sample =
      !Kind ? nullptr : find_if(V->Alternatives, [&](const Alternative &A) {
        return A.Number->base() == Kind->Address;
      });

  Contents &C = edit(S, *T.Base);
  SmallVector<Stretch, 4> Changed;
  const size_t First = C.indexAt(Offsets.Lo);
  size_t Index = First;
  for (; Index < C.Stretches.size() && C.Stretches[Index].Begin < Offsets.Hi;
       ++Index) {
    Stretch Next = C.Stretches[Index];
    if (!Next.isIndivisible() && Next.Begin < Offsets.Lo) {
      Changed.push_back(Next);
      Next.Begin = Offsets.Lo;
    }
    const Stretch Old = Next;
    if (!mayOverlap(Pattern, Type.Size, Next.Begin, C.endOf(Index))) {
      Changed.push_back(Next);
      continue;
    }
    if (Next.Kind == Stretch::Scalar) {
      if (Next.Type == ir::TypeKind::Pointer && !HitsPointers) {
        Changed.push_back(Next);
        continue;
      }
      Make.lose(Next.Held);
      SmallVector<Alternative, 8> Either(Next.Held->Alternatives);
      if (Sample && Next.Type == ir::TypeKind::Pointer && !Either.empty()) {
        Either.push_back(*Sample);
        Next.Held = Make.blur(Either);
      } else {
        Next = {Next.Begin};
      }
    } else if (Next.isUnknown() ||
               (StoresPointer ? !Sample && V->exactValue() != 0
                              : Type.isPointer())) {
      Next = {Next.Begin};
    } else if (Sample) {
      Next = withColumn(Next,
                        {Pattern, {Always, Sample->Number, Sample->History}});
    } else {
      Next.Kind = Stretch::Sparse;
    }
    Changed.push_back(Next);
    if (!Old.isIndivisible() && Offsets.Hi < C.endOf(Index)) {
      Changed.push_back(Old);
      Changed.back().Begin = Offsets.Hi;
    }
  }
  if (Index > First)
    C.replace(Changed[0].Begin, C.endOf(Index - 1), Changed);
  erase_if(C.Indexed, [&](const IndexedValue &Entry) {
    const Poly *Apart = Make.Math.subtract(T.Offset, Entry.Offset);
    return (HitsPointers || !Entry.Held->holdsPointer()) &&
           !Apart->Bounds.meet({1 - Type.Size, Entry.Size - 1}).isEmpty() &&
           mayOverlap(Apart->Pattern, Type.Size, 0, Entry.Size);
  });
  if (StoresPointer || MayBeFlag)
    remember(C, {T.Offset, Type.Size, V});
}

} // namespace cuptr::engine
