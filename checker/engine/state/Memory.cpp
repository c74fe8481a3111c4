#include "checker/engine/state/Memory.h"

#include "checker/engine/state/Offsets.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

constexpr size_t MaxIndexedValues = 8;
constexpr size_t MaxStretches = 512;

/// Whether Size bytes at an offset like Offsets can overlap [Begin, End).
static bool mayOverlap(Congruence Offsets, int64_t Size, int64_t Begin,
                       int64_t End) {
  if (Offsets.Modulus == 0)
    return Offsets.Residue < End && Offsets.Residue + Size > Begin;
  if (Begin == Range::Min || End == Range::Max)
    return true;
  const Wide First = Wide{Begin} - Size + 1;
  return First + floorMod(Offsets.Residue - First, Offsets.Modulus) < End;
}

Stretch Memory::unknownBytes(int64_t Begin, unsigned Born) {
  GenerationBorn.push_back(Born);
  return {.Begin = Begin,
          .Generation = static_cast<unsigned>(GenerationBorn.size() - 1)};
}

const ContentsPtr &Memory::initial(Region *R) {
  ContentsPtr &Known = Initial[R];
  if (!Known)
    Known = new Contents(R, R->StartsUnset ? Stretch{.Kind = Stretch::Unset}
                            : R->StartsZero
                                ? Stretch{.Kind = Stretch::Zero}
                                : unknownBytes(Range::Min, R->Address->Born));
  return Known;
}

void Memory::setInitial(Region *R, const State &S) {
  const ContentsPtr Current = new Contents(view(S, R));
  Initial[R] = Current;
}

const Contents &Memory::view(const State &S, Region *R) {
  const Contents *Found = S.Regions.find(R->Id);
  return Found ? *Found : *initial(R);
}

Contents &Memory::edit(State &S, Region *R) {
  ContentsPtr &Entry = S.Regions.entry(R->Id);
  if (!Entry && R->StartsUnset)
    Entry = new Contents(R, {.Kind = Stretch::Unset});
  else if (!Entry || Entry->UseCount() > 1)
    Entry = new Contents(Entry ? *Entry : *initial(R));
  return *Entry;
}

void Memory::discard(State &S, const Region *R) {
  if (S.Regions.find(R->Id))
    S.Regions.entry(R->Id) = nullptr;
}

bool Memory::isTracked(const Target &T) const {
  return T.Base && !T.Base->Untracked && !T.Released &&
         T.Base->Memory < Space::Shadow && T.Base->Id < Heap::Capacity;
}

const Value *Memory::absentPointer(Region *Holder, int64_t Offset, Space Kind) {
  const Value *&Known = Absent[{Holder, Offset, Kind}];
  if (Known)
    return Known;
  const std::vector<Subobject> Inside = subobjectsAt(Holder->Type, Offset);
  const bool Named =
      Holder->Kind == Region::Variable || Holder->Kind == Region::Global;
  return Known = Make.addressOf(Make.newRegion(
             {.Kind = Holder->Kind,
              .Memory = Kind,
              .Name = Named ? Make.keepText(
                                  Holder->Name +
                                  (Inside.empty() ? "" : Inside.back().Path))
                            : "",
              .Origin = Holder->Origin}));
}

const Value *Memory::unknownValue(Scalar Type, bool Uniform, Fallback Guess) {
  if (const Value *Guessed = Guess ? Guess() : nullptr)
    return Guessed;
  return Type.isPointer() || Uniform ? Make.unknown(Type, Uniform)
                                     : Values::opaque();
}

const Value *Memory::read(const Contents &C, int64_t Offset, Scalar Type,
                          Fallback Guess) {
  const size_t Index = C.indexAt(Offset);
  const Stretch &Found = C.Stretches[Index];
  if (C.endOf(Index) < Offset + Type.Size)
    return unknownValue(Type, false, Guess);
  switch (Found.Kind) {
  case Stretch::Scalar:
    if (Found.Begin != Offset || C.endOf(Index) != Offset + Type.Size ||
        (Found.Type == ir::TypeKind::Float) !=
            (Type.Kind == ir::TypeKind::Float))
      break;
    if (Type.isPointer() && Found.Held->only() == Make.Math.constant(0))
      return absentPointer(C.Of, Offset, Space::Null);
    return Found.Held;
  case Stretch::Zero:
    return Type.isPointer() ? absentPointer(C.Of, Offset, Space::Null)
                            : Make.constant(0);
  case Stretch::Unset:
    if (Type.isPointer())
      return absentPointer(C.Of, Offset, Space::Unset);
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
    if (Found.Generation) {
      const std::tuple Key(Found.Generation, Offset + Found.Shift,
                           Type.Kind == ir::TypeKind::Float ? -Type.Size
                                                            : Type.Size);
      if (const Value *Known = Seen.lookup(Key))
        return Known;
      const Value *Fresh = unknownValue(Type, /*Uniform=*/true, Guess);
      Fresh->only()->Terms[0].Sym->Born = GenerationBorn[Found.Generation];
      return Seen[Key] = Fresh;
    }
    break;
  }
  return unknownValue(Type, false, Guess);
}

/// Chooses among the values that an uncertain offset may select, or returns
/// null if unknown bytes are among them.
const Value *Memory::readCandidates(const Contents &C, const Target &T,
                                    Scalar Type) {
  Range Offsets = Make.Logic.rangeOf(T.Offset, T.When);
  if (T.Base->Kind != Region::Symbolic && !T.Base->Interior)
    Offsets = Offsets.meet(
        {0, T.Base->Size ? T.Base->Size->Bounds.Hi - Type.Size : Range::Max});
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
    if (!Type.isPointer() || Next.Kind == Stretch::Unknown)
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
  if (C.Indexed.size() == MaxIndexedValues)
    C.Indexed.erase(C.Indexed.begin());
  C.Indexed.push_back(Entry);
}

const Value *Memory::readIndexed(State &S, const Target &T, Scalar Type,
                                 Fallback Guess) {
  const Contents &C = view(S, T.Base);
  for (const IndexedValue &Entry : C.Indexed)
    if (Entry.Offset == T.Offset && Entry.Size == Type.Size)
      return Entry.Held;
  if (Type.Kind == ir::TypeKind::Float)
    return Values::opaque();
  const Value *Found = C.isBlank() ? nullptr : readCandidates(C, T, Type);
  if (!Found || Found->isOpaque())
    Found = unknownValue(Type, false, Guess);
  // `if (p[i]) use(p[i])` must see one pointer twice.
  if (Type.isPointer() && T.When == S.Path)
    remember(edit(S, T.Base), {T.Offset, Type.Size, Found});
  return Found;
}

const Value *Memory::load(State &S, const Pointer &From, Scalar Type,
                          Fallback Guess) {
  auto Read = [&](const Target &T) {
    if (!isTracked(T))
      return unknownValue(Type, false, Guess);
    if (std::optional<int64_t> Offset = constantOffset(T))
      return read(view(S, T.Base), *Offset, Type, Guess);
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
  if (const Target *Only = P.Targets.size() == 1 ? &P.Targets[0] : P.single())
    return Change(S, *Only);
  for (const Target &T : P.Targets) {
    if (T.isAbsent())
      continue;
    State Changed{T.When, S.Regions};
    Change(Changed, T);
    State Unchanged{Make.Logic.both(S.Path, Make.Logic.negate(T.When)),
                    std::move(S.Regions)};
    merge(Changed, Unchanged, Side::Host);
    S.Regions = std::move(Changed.Regions);
  }
}

void Memory::overwrite(State &S, const Target &T, int64_t Bytes,
                       ArrayRef<Stretch> With) {
  const int64_t Begin = *constantOffset(T), End = advance(Begin, Bytes);
  Contents &C = edit(S, T.Base);
  erase_if(C.Indexed, [&](const IndexedValue &Entry) {
    return Entry.Offset->Bounds.Lo < End &&
           advance(Entry.Offset->Bounds.Hi, Entry.Size) > Begin &&
           mayOverlap(Entry.Offset->Pattern, Entry.Size, Begin, End);
  });
  C.replace(Begin, End, With);
  if (C.Stretches.size() > MaxStretches) {
    C.forEachValue(Range::Min, Range::Max,
                   [&](const Value *V) { Make.lose(V); });
    T.Base->Untracked = true;
  }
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
    if (!Make.commonKind({Known.Sample, New.Sample}))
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
  if (!StoresPointer && view(S, T.Base).isBlank())
    return;
  Make.lose(V);
  Range Offsets = Make.Logic.rangeOf(T.Offset, T.When);
  Offsets.Hi = advance(Offsets.Hi, Type.Size);
  const Congruence Pattern = T.Offset->Pattern;
  // By the aliasing rules, a store of another type cannot hit a pointer.
  const bool HitsPointers =
      Type.isPointer() || Type.Size == 1 ||
      (Type.Kind != ir::TypeKind::Float && Type.Size >= 8);
  Region *Kind = StoresPointer && Pattern.Modulus >= 8
                     ? Make.commonKind(V->Alternatives)
                     : nullptr;
  const Alternative *Sample =
      !Kind ? nullptr : find_if(V->Alternatives, [&](const Alternative &A) {
        return A.Number->base() == Kind->Address;
      });

  Contents &C = edit(S, T.Base);
  SmallVector<Stretch, 4> Changed;
  const size_t First = C.indexAt(Offsets.Lo);
  size_t Index = First;
  for (; Index < C.Stretches.size() && C.Stretches[Index].Begin < Offsets.Hi;
       ++Index) {
    Stretch Next = C.Stretches[Index];
    if (Next.Kind != Stretch::Scalar && Next.Begin < Offsets.Lo) {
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
    } else if (Next.Kind == Stretch::Unknown ||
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
    if (Old.Kind != Stretch::Scalar && Offsets.Hi < C.endOf(Index)) {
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
  if (StoresPointer)
    remember(C, {T.Offset, Type.Size, V});
}

void Memory::write(State &S, const Target &T, const Value *V, Scalar Type) {
  const std::optional<int64_t> Offset =
      T.Base ? constantOffset(T) : std::nullopt;
  if (Offset)
    Modes.noteWrite(T, *Offset, V, Type);
  if (!isTracked(T))
    return Make.lose(V);
  if (!Offset)
    return writeIndexed(S, T, V, Type);
  if (!V->isOpaque())
    overwrite(S, T, Type.Size,
              Stretch{.Begin = *Offset,
                      .Kind = Stretch::Scalar,
                      .Type = Type.Kind,
                      .Held = V});
  else if (Type.Kind != ir::TypeKind::Float)
    overwrite(S, T, Type.Size,
              Stretch{.Begin = *Offset,
                      .Kind = Stretch::Scalar,
                      .Type = Type.Kind,
                      .Held = Make.unknown(Type)});
  else if (!view(S, T.Base).isBlank())
    overwrite(S, T, Type.Size,
              Stretch{.Begin = *Offset, .Kind = Stretch::Sparse});
}

void Memory::store(State &S, const Pointer &To, const Value *V, Scalar Type) {
  forEachTarget(S, To,
                [&](State &Part, const Target &T) { write(Part, T, V, Type); });
}

void Memory::forEachValue(const State &S, const Target &At, int64_t Bytes,
                          function_ref<void(const Value *)> Visit) {
  if (!At.Base || At.Base->Memory >= Space::Shadow ||
      At.Base->Id >= Heap::Capacity)
    return;
  const Range Offsets = At.Offset->Bounds;
  // A copy keeps the contents alive while Visit changes the state.
  const ContentsPtr Held(const_cast<Contents *>(&view(S, At.Base)));
  Work += Held->Stretches.size();
  Held->forEachValue(Offsets.Lo, advance(Offsets.Hi, Bytes), Visit);
}

std::optional<Stretch> Memory::stretchAt(const State &S, const Target &At) {
  if (!isTracked(At) || !constantOffset(At))
    return std::nullopt;
  const Contents &C = view(S, At.Base);
  return C.Stretches[C.indexAt(*constantOffset(At))];
}

} // namespace cuptr::engine
