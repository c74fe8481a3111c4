// Answers the questions that rules ask about an event.
#include "checker/engine/exec/Interpreter.h"

#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace cuptr::engine {

std::optional<Misalignment> Interpreter::misalignment(const Target &T,
                                                      uint32_t Align) {
  if (T.Base && T.Base->Interior && T.Base->Kind != Region::Symbolic)
    return std::nullopt;
  const bool Declared =
      T.Base && !T.Base->StandIn &&
      is_contained({Region::Variable, Region::Temporary, Region::Global},
                   T.Base->Kind);
  Symbol *Unaligned =
      Declared && !T.Base->Address->Pattern.fixesRemainderBy(Align)
          ? T.Base->Address
          : nullptr;
  return findMisalignment({T.Address, Align, T.When, Unaligned, UnrolledSince},
                          Make.Math);
}

static bool mentions(const Poly *P,
                     function_ref<bool(const Symbol *)> Matches) {
  bool Found = false;
  P->forEachSymbol([&](Symbol *Sym) { Found |= Matches(Sym); });
  return Found;
}

bool Interpreter::addressWasTested(const Target &T) {
  auto UsesAddress = [&](const Poly *P) {
    return mentions(P,
                    [&](const Symbol *Sym) { return Sym == T.Base->Address; });
  };
  return UsesAddress(T.Offset) ||
         Make.Logic.without(T.When, 0, UsesAddress) != T.When;
}

bool Interpreter::layoutMayMisalign(const Region &Shared, uint32_t Align) {
  return Shared.Launch &&
         any_of(
             make_first_range(Whole.globalsReachedBy(*Shared.Launch->Function)),
             [&](const Entity *Other) {
               return Other != Shared.Declared &&
                      (*Other)->Lives == ir::Storage::Shared &&
                      Other->type((*Other)->Type)->Size % Align != 0;
             });
}

std::optional<Overflow> Interpreter::overflow(const Target &T,
                                              const Poly *Bytes) {
  if (!Bytes || !T.Base || !T.Base->Size || T.Base->Interior)
    return std::nullopt;
  Algebra &Math = Make.Math;
  const Poly *Available = Math.subtract(T.Base->Size, T.Offset);
  const Poly *Excess = Math.subtract(Bytes, Available);
  if (!Make.Logic.overlap(T.When,
                          Make.Logic.negate(Make.Logic.isAtMostZero(Excess))) ||
      !Make.Logic.overlap(T.When,
                          Make.Logic.negate(Make.Logic.isAtMostZero(Bytes))))
    return std::nullopt;
  Overflow Result{Bytes->exactValue(), Available->exactValue(),
                  Excess->exactValue()};
  if (Result.Excess)
    return Result;
  // The factors of a size are positive, or there would be nothing to copy.
  if (!Available->isConstant() &&
      Bytes->Terms.size() == Available->Terms.size()) {
    const int64_t Factor = Bytes->Terms[0].Factor / Available->Terms[0].Factor;
    if (Factor > 1 && Math.scale(Available, Factor) == Bytes) {
      Result.Factor = Factor;
      return Result;
    }
  }
  const bool SameQuantities = !mentions(Excess, [&](const Symbol *Sym) {
    return !mentions(T.Base->Size,
                     [&](const Symbol *Other) { return Other == Sym; });
  });
  if (SameQuantities && Excess->Constant >= 0 &&
      all_of(Excess->Terms, [](const Term &Part) {
        return Part.Factor > 0 && (Part.Sym->Kind != Symbol::Derived ||
                                   Part.Sym->Op == Operation::Mul);
      }))
    return Result;
  return Excess->Bounds.Lo > 0 ? std::optional(Result) : std::nullopt;
}

bool Interpreter::mayBePositive(const Poly *Number) {
  return Make.Logic.overlap(EventPath,
                            Make.Logic.negate(Make.Logic.isAtMostZero(Number)));
}

bool Interpreter::isTakenBySomeThread(Guard When) {
  // Only one test of the indices may matter, since two may exclude each other.
  SmallPtrSet<const Poly *, 2> Tests;
  auto OfIndices = [&](const Poly *Subject) {
    return !mentions(Subject, [](const Symbol *Sym) {
      return Sym->Kind != Symbol::Index;
    }) && (Tests.insert(Subject), true);
  };
  const Guard ForSome = Make.Logic.without(When, 0, OfIndices);
  return Tests.size() == 1 && Make.Logic.implies(Threads->Path, ForSome);
}

bool Interpreter::isUnconditional() {
  if (Recording)
    return false;
  if (!Threads)
    return true;
  const Guard ForSomeThread =
      Make.Logic.without(EventPath, 0, [](const Poly *Subject) {
        return mentions(Subject, [](const Symbol *Sym) {
          return Sym->Kind == Symbol::Index;
        });
      });
  return Make.Logic.implies(Threads->Path, ForSomeThread);
}

bool Interpreter::mayHavePageableAccess() {
  return Whole.QueriesPageableAccess &&
         Make.Logic.overlap(EventPath, Make.isTrue(pageableAccess()));
}

bool Interpreter::restsOnLostFlag(const Pointer &Culprit) {
  return any_of(Culprit.Targets, [&](const Target &T) {
    return T.Base && Mem.Modes.castDoubtOn(EventPath, *T.Base);
  });
}

void Interpreter::markReported(const Pointer &Culprit) {
  const bool Absent = Culprit.absent();
  for (const Target &T : Culprit.Targets)
    if (T.Base && (Absent || !T.isAbsent())) {
      Make.change(T.Base->Family).Reported = true;
      // What the device lacks as a result is the same mistake.
      if (T.Base->Memory == Space::Shadow)
        regionOf(*T.Base->Declared, Side::Device)->Untracked = true;
    }
}

bool Interpreter::isUsedOtherwise(const Region &Memory, Guard When) {
  return any_of(DoubtfulUses, [&](const auto &Use) {
    // Each load of an inferred pointer has a region of its own.
    const SourceRef Mine = Memory.Origin.Where,
                    Theirs = Use.first->Origin.Where;
    const bool Same = Memory.Inferred
                          ? Mine.Module == Theirs.Module && Mine.Id == Theirs.Id
                          : Use.first == &Memory;
    return Same && !Make.Logic.overlap(Use.second, When);
  });
}

} // namespace cuptr::engine
