// Loops: the first iterations run as they are, and one widened pass stands for
// all the rest.
#include "checker/engine/exec/Interpreter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using cuptr::ir::TypeKind;

namespace cuptr::engine {

constexpr unsigned MaxUnrolled = 17;
/// How many steps unrolling may take, for a loop that moves pointers or calls a
/// library, and for one that only calculates.
constexpr uint64_t StepsWithEffects = 6000, StepsWithoutEffects = 250;
constexpr unsigned MaxPasses = 16;

/// Generalises the values at a loop's head until they cover the next iteration.
class Interpreter::Widening {
public:
  Widening(Values &Make, const Symbol *Counter, unsigned FirstSymbol)
      : Make(Make), Counter(Counter), FirstSymbol(FirstSymbol) {}

  /// Guesses from two successive iterations what the later ones hold.
  const Value *extrapolate(const Value *After, const Value *Before,
                           Scalar Type) {
    if (After->only() && Before->only() && Type.Kind != TypeKind::Bool &&
        Type.Kind != TypeKind::Float && !Unchanging.contains(After)) {
      const Poly *Stride = Make.Math.subtract(After->only(), Before->only());
      bool Invariant = true;
      Stride->forEachSymbol(
          [&](Symbol *Sym) { Invariant &= Sym->Born < FirstSymbol; });
      if (Invariant && none_of(Stride->Terms, [](const Term &T) {
            return T.Sym->Kind == Symbol::Address;
          })) {
        const Value *Guess = Make.offset(
            After, Make.Math.apply(Operation::Mul, Stride, Counter->Alone));
        Guesses[Guess] = {After, Stride};
        return Guess;
      }
    }
    // A flag or a pointer often changes once, and then stays.
    return After->exactValue() || After->holdsPointer() ||
                   Type.Kind == TypeKind::Bool || Unchanging.contains(After)
               ? After
               : *Blurred.insert(unknown(Type)).first;
  }

  const Value *cover(const Value *Head, const Value *Next, Scalar Type) {
    if (auto Guess = Guesses.find(Head); Guess != Guesses.end()) {
      if (Next->only() == Make.Math.add(Head->only(), Guess->second.Stride)) {
        Confirmed.insert(Head);
        return Head;
      }
      Guesses.erase(Guess);
    }
    if (Head->isOpaque() || (Blurred.contains(Head) && covers(Head, Next))) {
      if (!Head->holdsPointer() || !Next->only() ||
          Head->only()->base() != Next->only()->base())
        Make.lose(Next);
      return Head;
    }
    Changed = true;
    SmallVector<Alternative, 8> Both(Head->Alternatives);
    append_range(Both, Next->Alternatives);
    if (Head->holdsPointer() && !Next->isOpaque() && !Blurred.contains(Head))
      return *Blurred.insert(Make.blur(Both)).first;
    Make.lose(Head);
    Make.lose(Next);
    return *Blurred.insert(unknown(Type)).first;
  }

  /// Drops the guesses that a pass left as they were. True if there were any.
  bool dropUnconfirmed() {
    const bool Any = any_of(Guesses, [&](const auto &Guess) {
      return !Confirmed.contains(Guess.first);
    });
    for (const auto &[Guess, Details] : Guesses)
      if (!Confirmed.contains(Guess))
        Unchanging.insert(Details.From);
    if (Any)
      Guesses.clear();
    Confirmed.clear();
    return Any;
  }

  bool Changed = false;

private:
  struct Induction {
    const Value *From;
    const Poly *Stride;
  };

  const Value *unknown(Scalar Type) {
    // Memory does not record whether an integer is signed.
    return Type.Kind == TypeKind::Float ? Values::opaque()
           : Type.Kind == TypeKind::Int ? Make.of(Make.Math.unknown())
                                        : Make.unknown({Type.Kind, Type.Size});
  }

  bool covers(const Value *Head, const Value *Next) {
    const Poly *Known = Head->only();
    const Symbol *Base = Known->base();
    if (!Base)
      return true;
    if (Next->isOpaque())
      return Known == Base->Alone && Known->Pattern.Modulus == 1 &&
             Known->Bounds.Lo == 0 &&
             (!Base->Target || Base->Target->Memory == Space::Unknown);
    if (Known != Base->Alone)
      return all_of(Next->Alternatives, [&](const Alternative &A) {
        return A.Number->base() == Base;
      });
    SmallVector<Alternative, 8> Both(Next->Alternatives);
    Both.push_back(Head->Alternatives[0]);
    const Region *Kind =
        Base->Target && Base->Target->StandIn ? Base->Target : nullptr;
    return (!Kind || Make.commonKind(Both)) &&
           all_of(Next->Alternatives, [&](const Alternative &A) {
             const Symbol *Other = A.Number->base();
             return Known->Pattern.join(A.Number->Pattern).Modulus ==
                        Known->Pattern.Modulus &&
                    (Known->Bounds.Lo == 0 || A.Number->Bounds.Lo > 0) &&
                    (!Kind || Kind->Interior || !Other ||
                     A.Number == Other->Alone);
           });
  }

  Values &Make;
  const Symbol *Counter;
  unsigned FirstSymbol;
  DenseMap<const Value *, Induction> Guesses;
  DenseSet<const Value *> Confirmed, Unchanging, Blurred;
};

/// Runs the loop's waiting blocks. Returns the state that comes round again.
std::optional<State> Interpreter::iterate(Frame &F, Waiting &Exits) {
  runBlocks(F);
  std::optional<State> Again;
  for (auto &[Block, S] : F.Pending)
    if (Block == F.Loop.First)
      Again = std::move(S);
    else
      arrive(Exits, Block, std::move(S));
  F.Pending.clear();
  return isExhausted() ? std::nullopt : std::move(Again);
}

void Interpreter::runWidened(Frame &F, const State *Before, const State &After,
                             unsigned FirstSymbol, Waiting &Exits) {
  const unsigned FirstLevel = Make.Logic.now();
  Symbol *Counter = Make.Math.newSymbol(Symbol::Index, {0, int64_t{1} << 31});
  const SaveAndRestore Counting(F.Loop.Counter,
                                static_cast<const Symbol *>(Counter));
  const SaveAndRestore Inside(WidenedLoops, WidenedLoops + 1);
  Widening Guesses(Make, Counter, FirstSymbol);
  auto Widen = [&](State &Head, const State &Other, unsigned Fresh,
                   Memory::Joiner Join) {
    for (auto [Local, Mine, Theirs] :
         zip(F.Code.Locals, Head.Slots, Other.Slots))
      if (Mine && Theirs && !Local.InMemory && !Mine->sameAs(Theirs))
        Mine = Join(Mine, Theirs, Scalar::of(F.type(Local.Type)));
    return Mem.widen(Head, Other, Fresh, Join);
  };
  auto FirstGuess = [&] {
    State Head = After;
    if (!Before) {
      const ir::Function &Code = F.Code;
      const ir::Reg End = F.Loop.Last + 1 < F.exit()
                              ? Code.Blocks[F.Loop.Last + 1]
                              : Code.Code.size();
      for (ir::Reg Index = Code.Blocks[F.Loop.First]; Index < End; ++Index)
        if (const ir::Instr &I = Code.Code[Index];
            I.Kind == ir::Op::Set && Head.Slots[I.Ref] &&
            !Head.Slots[I.Ref]->holdsPointer())
          Head.Slots[I.Ref] = Values::opaque();
      return Head;
    }
    Widen(Head, *Before, FirstSymbol,
          [&](const Value *A, const Value *B, Scalar Type) {
            return Guesses.extrapolate(A, B, Type);
          });
    return Head;
  };

  State Head = FirstGuess();
  Waiting Left;
  for (unsigned Pass = 1;; ++Pass) {
    const size_t Findings = Rules.mark(), Changes = Make.mark();
    const unsigned Fresh = Make.Math.now();
    F.Pending[F.Loop.First] = Head;
    const std::optional<State> Next = iterate(F, Left);
    if (Next) {
      Guesses.Changed = false;
      Guesses.Changed |= Widen(
          Head, *Next, Fresh, [&](const Value *A, const Value *B, Scalar Type) {
            return Guesses.cover(A, B, Type);
          });
      if (Guesses.dropUnconfirmed()) {
        Head = FirstGuess();
        Guesses.Changed = true;
      }
    } else if (!isExhausted() && Pass == 1 && Before) {
      // No path comes round, so this iteration is the last: run it as it is.
      Head = After;
      Guesses.dropUnconfirmed();
      Guesses.Changed = true;
    } else {
      Guesses.Changed = false;
    }
    if (Pass == MaxPasses && Guesses.Changed)
      Steps = std::max(Steps, HardLimit + 1);
    if (!Guesses.Changed && !isExhausted())
      break;
    Rules.rollBack(Findings);
    Make.rollBack(Changes);
    Left.clear();
    if (isExhausted())
      break;
  }

  // What held in the last iteration says nothing once the loop is over, but the
  // ways out must still exclude each other.
  Counter->Kind = Symbol::Unknown;
  const Poly *Way = Make.Math.unknown({1, static_cast<int64_t>(Left.size())});
  int64_t Number = 0;
  for (auto &[Block, S] : Left) {
    const Guard Plain =
        Make.Logic.without(S.Path, FirstLevel, [&](const Poly *Subject) {
          return Subject->Newest >= Counter->Id;
        });
    ++Number;
    if (Plain != S.Path)
      S.Path = Make.Logic.both(Plain,
                               Make.Logic.isZero(Make.Math.add(Way, -Number)));
    arrive(Exits, Block, std::move(S));
  }
}

void Interpreter::runLoop(Frame &F, uint32_t First) {
  const uint32_t Last = F.Code.LoopEnd[First];
  const SaveAndRestore Active(F.Loop, ActiveLoop{First, Last});
  Waiting Exits = std::exchange(F.Pending, {});
  for (auto Next = Exits.lower_bound(First);
       Next != Exits.end() && Next->first <= Last;)
    F.Pending.insert(Exits.extract(Next++));

  // Running each level of a nest twice over is exponential, so once steps are
  // short, the widened pass stands for the first iteration too.
  if ((Frugal || Steps > SoftLimit) && F.Pending.size() == 1 &&
      F.Pending.contains(First)) {
    runWidened(F, nullptr, State(F.Pending[First]), Make.Math.now(), Exits);
    F.Pending = std::move(Exits);
    return;
  }
  const uint64_t Start = Steps;
  const unsigned Outer =
      std::exchange(UnrolledSince, std::min(UnrolledSince, Make.Math.now()));
  for (unsigned Iteration = 1;; ++Iteration) {
    const uint64_t EffectsBefore = Effects;
    const SaveAndRestore Started(IterationSince, Make.Math.now());
    const unsigned FirstSymbol = Make.Math.now();
    // A jump into the middle of the loop has no earlier head to compare with.
    std::optional<State> Before;
    if (F.Pending.contains(First))
      Before = F.Pending[First];
    Waiting Left;
    std::optional<State> After = iterate(F, Left);
    const bool MayEnd = Left.contains(Last + 1);
    for (auto &[Block, S] : Left)
      arrive(Exits, Block, std::move(S));
    if (!After)
      break;
    const bool HasEffects = Effects != EffectsBefore;
    const bool Affordable =
        Steps - Start < (HasEffects ? StepsWithEffects : StepsWithoutEffects);
    const bool Peel =
        Iteration == 1 && HasEffects && (side() == Side::Host || Affordable);
    if (Before && !Peel &&
        (MayEnd || !Affordable || Iteration == MaxUnrolled)) {
      UnrolledSince = Outer;
      runWidened(F, &*Before, *After, FirstSymbol, Exits);
      break;
    }
    F.Pending[First] = std::move(*After);
  }
  UnrolledSince = Outer;
  F.Pending = std::move(Exits);
}

} // namespace cuptr::engine
