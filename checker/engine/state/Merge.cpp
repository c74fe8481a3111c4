// Joins two states: where paths meet, and at the head of a loop.
#include "checker/engine/state/Memory.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

Stretch Memory::joinBytes(const Stretch &A, const Stretch &B) {
  if (A.sameBytes(B))
    return A;
  if (A.Kind == Stretch::Stale && B.Kind == Stretch::Stale &&
      A.Begin == B.Begin && A.Held->sameAs(B.Held))
    return {.Begin = A.Begin,
            .Kind = Stretch::Stale,
            .Type = A.Type,
            .Held = A.Held,
            .Why = A.Why};
  if (A.isUnknown() || B.isUnknown() || A.Kind == Stretch::Scalar ||
      B.Kind == Stretch::Scalar)
    return {.Why = A.Why ? A.Why : B.Why};
  Stretch Result = A;
  Result.Kind = Stretch::Sparse;
  for (const Column &Other : B.Columns)
    if (Result.Kind == Stretch::Sparse)
      Result = withColumn(Result, Other);
  return Result;
}

ContentsPtr Memory::join(const Contents &A, const Contents &B, Joiner Join,
                         bool &BytesChanged) {
  ContentsPtr Result = new Contents(A.Of, {});
  Result->Stretches.clear();
  Work += A.Stretches.size() + B.Stretches.size();
  auto Append = [&](Stretch Next, int64_t Begin) {
    Next.Begin = Begin;
    if (Result->Stretches.empty() || !Result->Stretches.back().sameBytes(Next))
      Result->Stretches.push_back(Next);
  };
  size_t Left = 0, Right = 0;
  for (int64_t At = Range::Min; At != Range::Max;) {
    while (A.endOf(Left) <= At)
      ++Left;
    while (B.endOf(Right) <= At)
      ++Right;
    const Stretch &X = A.Stretches[Left], &Y = B.Stretches[Right];
    int64_t End = std::min(A.endOf(Left), B.endOf(Right));
    const bool FromLeft = X.Kind == Stretch::Scalar && X.Begin == At;
    if (FromLeft || (Y.Kind == Stretch::Scalar && Y.Begin == At)) {
      End = FromLeft ? A.endOf(Left) : B.endOf(Right);
      Stretch Next = FromLeft ? X : Y;
      const Scalar Type{Next.Type, End - At};
      const Value *Mine = FromLeft ? X.Held : read(A, At, Type, nullptr);
      const Value *Theirs = FromLeft ? read(B, At, Type, nullptr) : Y.Held;
      Next.Held = Mine->sameAs(Theirs) ? Mine : Join(Mine, Theirs, Type);
      Append(Next.Held->isOpaque()
                 ? Stretch{.Kind = Next.Type == ir::TypeKind::Float
                                       ? Stretch::Sparse
                                       : Stretch::Unknown}
                 : Next,
             At);
    } else {
      const Stretch Next = joinBytes(X, Y);
      BytesChanged |= !Next.sameBytes(X);
      Append(Next, At);
    }
    At = End;
  }
  for (const IndexedValue &Mine : A.Indexed)
    for (const IndexedValue &Theirs : B.Indexed)
      if (Mine.Offset == Theirs.Offset && Mine.Size == Theirs.Size)
        Result->Indexed.push_back(
            {Mine.Offset, Mine.Size,
             Mine.Held->sameAs(Theirs.Held)
                 ? Mine.Held
                 : Join(Mine.Held, Theirs.Held, Scalar::pointer())});
  BytesChanged |= Result->Indexed.size() != A.Indexed.size();
  assert(Result->isWellFormed());
  return Result;
}

static bool isPlainAddress(const Value *V) {
  return V->only() && V->only()->Terms.size() == 1;
}

void Memory::merge(State &Into, const State &From, Side Runs) {
  Guards &Logic = Make.Logic;
  assert(Into.Slots.size() == From.Slots.size() &&
         "states of different frames");
  const Guard Joined = Logic.either(Into.Path, From.Path);
  // Values need only what tells the two paths apart.
  Guard First = nullptr;
  auto Choose = [&](const Value *A, const Value *B) {
    if (A->sameAs(B))
      return A;
    if (!First)
      First = Logic.simplify(Into.Path, Joined);
    // Paths overlap once one has been replaced by an unknown condition.
    if (First->Level == 0)
      First = Logic.unknown();
    return Make.merge(A, First, B, Logic.negate(First));
  };
  for (auto [Mine, Theirs] : zip(Into.Slots, From.Slots))
    if (Mine != Theirs)
      Mine = Mine && Theirs ? Choose(Mine, Theirs) : Mine ? Mine : Theirs;
  Into.World.Statuses.merge(
      From.World.Statuses,
      [&](const Status *Mine, const Status *Theirs) {
        Status Both = *Mine;
        Both.join(*Theirs, {Logic, Into.Path, From.Path});
        return Make.keep(Both);
      },
      /*KeepLone=*/true);
  Into.World.Bytes.merge(
      From.World.Bytes,
      [&](const ContentsPtr &Mine, const ContentsPtr &Theirs) -> ContentsPtr {
        const Region *R = (Mine ? Mine : Theirs)->Of;
        const Status &Now = Into.statusOf(*R);
        if (Now.Lost.Why && R->Memory != Space::Pageable)
          return nullptr;
        if (!Mine || !Theirs) {
          const Guard Lacking = Mine ? From.Path : Into.Path;
          if (!Logic.overlap(R->CreatedWhen, Lacking) ||
              (Now.Life.ReleasedWhen != Never &&
               Logic.implies(Lacking, Now.Life.ReleasedWhen)))
            return Mine ? Mine : Theirs;
        }
        const bool SharedByThreads =
            Runs == Side::Device && R->Memory != Space::Local;
        bool Ignored = false;
        const ContentsPtr Left = Mine ? Mine : initial(*R, Into.World.Process);
        const ContentsPtr Right =
            Theirs ? Theirs : initial(*R, From.World.Process);
        return join(
            *Left, *Right,
            [&](const Value *A, const Value *B, Scalar) {
              if (!SharedByThreads && !Now.Lost.Why)
                return Choose(A, B);
              if (Now.Lost.Why && Make.formerValue(A) &&
                  Make.formerValue(A) == Make.formerValue(B))
                return A;
              // Whichever path this thread took, another may have taken the
              // other.
              if (!Now.Lost.Why && A->holdsPointer() && B->holdsPointer() &&
                  isPlainAddress(A) && isPlainAddress(B)) {
                const Guard Either = Logic.unknown();
                return Make.merge(A, Either, B, Logic.negate(Either));
              }
              Make.lose(A);
              Make.lose(B);
              return Values::opaque();
            },
            Ignored);
      });
  Into.World.Process.join(From.World.Process);
  Into.World.Queued.join(From.World.Queued, {Logic, Into.Path, From.Path});
  Into.Path = Joined;
  settle(Into);
}

/// What may have happened in any iteration is carried round. A release is not:
/// it counts only where it is certain.
bool Memory::widenStatuses(State &Head, const State &Next, unsigned Fresh) {
  bool Changed = false;
  Head.World.Statuses.merge(Next.World.Statuses, [&](const Status *Mine,
                                                     const Status *Theirs) {
    if (!Theirs)
      return Mine;
    Status Wider = Mine ? *Mine : Status{Theirs->Of};
    const bool Outlasts = Theirs->Of->Address->Born < Fresh;
    const bool Registers = !Wider.Registered.covers(Theirs->Registered);
    const bool Escapes = Outlasts && !Wider.Lost.covers(Theirs->Lost);
    if (!Registers && !Escapes)
      return Mine;
    Changed |= Outlasts;
    if (Registers) {
      Wider.Registered.join(Theirs->Registered, {Make.Logic, Always, Always});
      Wider.Registered.Maybe = Wider.Registered.Why ? Always : Never;
    }
    Wider.Lost.join(Theirs->Lost);
    return Make.keep(Wider);
  });
  return Changed;
}

void Memory::absorbIterations(State &Exit, const State &Head,
                              const State &Next) {
  Exit.World.Statuses.merge(
      Next.World.Statuses, [&](const Status *Mine, const Status *Theirs) {
        if (!Theirs)
          return Mine;
        Status Wider = Mine ? *Mine : Status{Theirs->Of};
        const bool Fills = !Theirs->Filled.Bytes.isEmpty();
        const bool Disowns = Wider.Owned.Stage == Custody::Held &&
                             (Theirs->Owned.Stage == Custody::Entrusted ||
                              Theirs->Life.ReleasedWhen != Never);
        Wider.Filled.join(Theirs->Filled);
        if (Disowns)
          Wider.Owned.Stage = Custody::Entrusted;
        return Fills || Disowns ? Make.keep(Wider) : Mine;
      });
  Exit.World.Queued.absorb(Head.World.Queued, Next.World.Queued);
}

bool Memory::widen(State &Head, const State &Next, unsigned Fresh,
                   Joiner Join) {
  bool Changed = false;
  Head.World.Bytes.merge(
      Next.World.Bytes,
      [&](const ContentsPtr &Mine, const ContentsPtr &Theirs) -> ContentsPtr {
        const Region &R = *(Mine ? Mine : Theirs)->Of;
        const Status &Later = Next.statusOf(R);
        if (Later.Lost.Why || Head.statusOf(R).Lost.Why ||
            R.Address->Born >= Fresh ||
            (!Theirs && Later.Life.ReleasedWhen != Never))
          return Mine;
        const ContentsPtr Left = Mine ? Mine : initial(R, Head.World.Process);
        const ContentsPtr Right =
            Theirs ? Theirs : initial(R, Next.World.Process);
        return join(*Left, *Right, Join, Changed);
      });
  Changed |= widenStatuses(Head, Next, Fresh);
  Runtime &Process = Head.World.Process;
  const Runtime &Later = Next.World.Process;
  Changed |=
      Process.Disturbed < Later.Disturbed ||
      Process.Recording < Later.Recording ||
      (Process.Context && Later.Context && Process.Context != Later.Context) ||
      (!Process.RegisteredBelow && Later.RegisteredBelow);
  Process.join(Later);
  settle(Head);
  return Changed;
}

} // namespace cuptr::engine
