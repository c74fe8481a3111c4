// Joins two states: where paths meet, and at the head of a loop.
#include "checker/engine/state/Memory.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuptr::engine {

Stretch Memory::joinBytes(const Stretch &A, const Stretch &B) {
  if (A.sameBytes(B))
    return A;
  if (A.Kind == Stretch::Unknown || B.Kind == Stretch::Unknown ||
      A.Kind == Stretch::Scalar || B.Kind == Stretch::Scalar)
    return {};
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
  return Result;
}

static bool isPlainAddress(const Value *V) {
  return V->only() && V->only()->Terms.size() == 1;
}

void Memory::merge(State &Into, const State &From, Side Runs) {
  Guards &Logic = Make.Logic;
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
  Into.Regions.merge(
      From.Regions,
      [&](const ContentsPtr &Mine, const ContentsPtr &Theirs) -> ContentsPtr {
        Region *R = (Mine ? Mine : Theirs)->Of;
        if (R->Untracked)
          return Mine ? Mine : Theirs;
        if (!Mine || !Theirs) {
          const Guard Lacking = Mine ? From.Path : Into.Path;
          if (!Logic.overlap(R->CreatedWhen, Lacking) ||
              (R->ReleasedWhen != Never &&
               Logic.implies(Lacking, R->ReleasedWhen)))
            return Mine ? Mine : Theirs;
        }
        const bool SharedByThreads =
            Runs == Side::Device && R->Memory != Space::Local;
        bool Ignored = false;
        const ContentsPtr Left = Mine ? Mine : initial(R),
                          Right = Theirs ? Theirs : initial(R);
        return join(
            *Left, *Right,
            [&](const Value *A, const Value *B, Scalar) {
              if (!SharedByThreads)
                return Choose(A, B);
              // Whichever path this thread took, another may have taken the
              // other.
              if (A->holdsPointer() && B->holdsPointer() && isPlainAddress(A) &&
                  isPlainAddress(B)) {
                const Guard Either = Logic.unknown();
                return Make.merge(A, Either, B, Logic.negate(Either));
              }
              Make.lose(A);
              Make.lose(B);
              return Values::opaque();
            },
            Ignored);
      });
  Into.Path = Joined;
}

bool Memory::widen(State &Head, const State &Next, unsigned Fresh,
                   Joiner Join) {
  bool BytesChanged = false;
  Head.Regions.merge(
      Next.Regions,
      [&](const ContentsPtr &Mine, const ContentsPtr &Theirs) -> ContentsPtr {
        Region *R = (Mine ? Mine : Theirs)->Of;
        if (R->Untracked || R->Address->Born >= Fresh ||
            (!Theirs && R->ReleasedWhen != Never))
          return Mine;
        const ContentsPtr Left = Mine ? Mine : initial(R),
                          Right = Theirs ? Theirs : initial(R);
        return join(*Left, *Right, Join, BytesChanged);
      });
  return BytesChanged;
}

} // namespace cuptr::engine
