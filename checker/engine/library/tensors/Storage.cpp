// The memory that tensors share, and its lifetime.
#include "checker/engine/library/tensors/Tensor.h"

using namespace llvm;
using namespace cuptr::engine::handlers;

namespace cuptr::engine::tensors {

enum StorageWord : uint8_t {
  Owners, ///< The number of objects, of whichever view.
  Start,
  IsOwned,
  Stream, ///< On which it was allocated.
  DeleterCode,
  DeleterClosure
};

static const Value *addressOf(const Tensor &T, StorageWord Word) {
  return T.C.Make.offset(T.get(Tensor::Storage), 8 * int64_t{Word});
}

static const Value *numberIn(const Tensor &T, StorageWord Word) {
  LibraryCall &C = T.C;
  return C.Make.restrict(C.Mem.load(C.S, addressOf(T, Word), Scalar::size()),
                         C.S.Path);
}

static void setNumber(const Tensor &T, StorageWord Word, const Value *V) {
  T.C.Mem.store(T.C.S, addressOf(T, Word), V, Scalar::size());
}

static void newStorage(const Tensor &T, const Value *Data, bool Owns) {
  LibraryCall &C = T.C;
  T.set(Tensor::Storage, C.newHandle({.Starts = Region::Zero}));
  T.set(Tensor::Offset, C.Make.constant(0));
  storeWords(C, addressOf(T, Start), Data);
  setNumber(T, IsOwned, C.Make.constant(Owns));
  storeWords(C, addressOf(T, Stream), currentStream(C));
}

const Value *Tensor::newBlock(Region::Filling Starts) const {
  // What the caching allocators promise, and what the CPU's does.
  static const Allocation Cached{.Align = 512, .ReleasedBy = {"~Tensor"}},
      Plain{.Align = 64, .ReleasedBy = {"~Tensor"}};
  Values &Make = C.Make;
  if (has(Count, 0))
    return Make.constant(0);
  const Value *Bytes = bytes();
  auto Block = [&](Space Memory, Guard When) {
    const Allocation &How = Memory == Space::Device ? Cached : Plain;
    const Region *R =
        Make.newRegion({.Kind = Region::Allocated,
                        .Memory = Memory,
                        .Starts = Starts,
                        .Size = Bytes->only(),
                        .Sizes = Bytes->isOpaque() ? nullptr : Bytes,
                        .Name = C.Callee.name(),
                        .Origin = C.site(),
                        .Allocator = &How,
                        .CreatedWhen = When},
                       How.Align);
    if (Memory == Space::Unknown)
      R->Address->Why = Make.loss(Cause::OutsideTheScan, C.Callee.name());
    // It is among the blocks that unseen code may write, but cannot leak.
    C.Ongoing.Blocks.noteAllocation(C.S, *R);
    C.Ongoing.Blocks.entrust(C.S, *R);
    return R->Address->Alone;
  };

  Guards &Logic = Make.Logic;
  const Guard OnCuda = equals(C, get(Device), Cuda),
              OnCpu = has(Device, Cpu) ? Always : equals(C, get(Device), Cpu),
              IsPinned = Make.isTrue(get(Pinned));
  if (!Logic.implies(C.S.Path, Logic.either(OnCuda, OnCpu)))
    return Make.of(Block(Space::Unknown, C.S.Path));
  SmallVector<Alternative, 3> Choices;
  for (const auto &[Memory, When] :
       {std::pair(Space::Device, OnCuda),
        std::pair(Space::Pinned, Logic.both(OnCpu, IsPinned)),
        std::pair(Space::Pageable, Logic.both(OnCpu, Logic.negate(IsPinned)))})
    if (Logic.overlap(C.S.Path, When))
      Choices.push_back({Logic.simplify(When, C.S.Path),
                         Block(Memory, Logic.both(C.S.Path, When))});
  return Make.choice(Choices);
}

void Tensor::allocate(Region::Filling Starts) const {
  newStorage(*this, newBlock(Starts), /*Owns=*/true);
}

void Tensor::wrap(const Value *Data, ArrayRef<const Value *> Deleter) const {
  newStorage(*this, Data, /*Owns=*/false);
  storeWords(C, addressOf(*this, DeleterCode), Deleter);
}

static void releaseBlock(const Tensor &T, const Value *Block, Guard When,
                         StringRef By) {
  LibraryCall &C = T.C;
  When = C.Make.Logic.both(When, equals(C, numberIn(T, IsOwned), true));
  for (const Target &Next : C.Mem.resolve(C.S, Block).Targets)
    if (const Guard Gone = C.Make.Logic.both(Next.When, When);
        Gone != Never && Next.Base && Next.Base->Kind == Region::Allocated &&
        !Next.Base->StandIn) {
      if (Gone == C.S.Path && Next.Memory == Space::Device)
        recycle(T, addressOf(T, Stream));
      C.Ongoing.Strays.noteDeath(*Next.Base);
      C.Mem.release(C.S, *Next.Base, Gone, C.site(), By);
    }
}

void Tensor::grow() const {
  Guards &Logic = C.Make.Logic;
  const Value *Old = base();
  const Pointer Before = C.Mem.resolve(C.S, Old);
  const Target *Block = Old->only() ? Before.single() : nullptr;
  const Poly *Have = Before.absent()           ? C.Make.Math.constant(0)
                     : Block && has(Offset, 0) ? Block->size()
                                               : nullptr;
  const Poly *Need = bytes()->only();
  const Guard Fits = Have && Need
                         ? Logic.isAtMostZero(C.Make.Math.subtract(Need, Have))
                         : Logic.unknown();
  if (Logic.implies(C.S.Path, Fits))
    return;
  if (isCertainly(C, numberIn(*this, IsOwned), true) &&
      (Before.absent() || !Logic.overlap(C.S.Path, Fits))) {
    releaseBlock(*this, Old, C.S.Path, C.method());
    return storeWords(C, addressOf(*this, Start), newBlock(Region::Unknown));
  }
  // It may have moved or not, so the old block is neither followed nor gone.
  C.Make.lose(Old, C.unmodelled());
  storeWords(C, addressOf(*this, Start),
             C.Make.unknown(Scalar::pointer(), true, C.unmodelled()));
}

const Value *Tensor::base() const {
  const Value *Stored = loadWord(C, C.S, addressOf(*this, Start), 0);
  const Region *R = C.Make.regionOf(Stored);
  // Where its making was not seen, the path may still tell where it lies.
  if (!R || R->Kind != Region::Symbolic || R->Memory != Space::Unknown ||
      R->Inferred || has(Why, int64_t(Reason::BlobWithNoDevice)))
    return Stored;
  const Space Memory = has(Device, Cuda)   ? Space::Device
                       : has(Pinned, true) ? Space::Pinned
                       : !has(Device, Cpu) ? Space::Unknown
                       : has(Pinned, false) && !C.Ongoing.Whole.RegistersMemory
                           ? Space::Pageable
                           : Space::Unknown;
  return Memory == Space::Unknown
             ? Stored
             : C.Ongoing.Infer.assume(Stored->only(), Memory, "data_ptr");
}

/// The name by which the running function knows the object, or nothing.
static StringRef nameOf(LibraryCall &C, const Value *Object) {
  const Activation *Frame = C.Ongoing.Stack;
  const Body *Code = Frame ? Frame->Function->body(Frame->Runs) : nullptr;
  if (!Object || !Object->only() || !Code)
    return "";
  for (auto [Local, Held] : zip(C.Ongoing.routineOf(*Code).Locals, C.S.Slots))
    if (Held && Held->only() == Object->only() && !Local.Name.empty() &&
        Local.Name != "this")
      return C.Make.keepText(Local.Name);
  const Region *R = C.Make.regionOf(Object);
  if (const Step *Move = Object->Alternatives[0].History;
      Move && Move->Kind == Step::Passed && Move->Detail != "this" && R &&
      Object->only() == R->Address->Alone)
    return Move->Detail;
  return R && isTensor(R->Type) ? R->Name : "";
}

static StringRef whereabouts(const Tensor &T) {
  auto Is = [&](Reason Why) { return T.has(Tensor::Why, int64_t(Why)); };
  if (T.has(Tensor::Device, Cuda))
    return Is(Reason::BlobOnCuda)
               ? "is only labelled CUDA: 'from_blob' copies nothing"
               : "is on the GPU";
  if (!T.has(Tensor::Device, Cpu))
    return "";
  if (Is(Reason::BlobWithNoDevice))
    return "is labelled CPU: the options of 'from_blob' name no device";
  if (T.has(Tensor::Pinned, true))
    return "is pinned, on the CPU";
  return Is(Reason::NoDevice) ? "is on the CPU: its options name no device"
         : Is(Reason::LostPinning)
             ? "is on the CPU, and not pinned: 'options()' does not carry that"
         : Is(Reason::Downloaded) ? "is on the CPU: it was copied there"
                                  : "is on the CPU";
}

const Value *Tensor::data(int64_t ElementSize) const {
  Values &Make = C.Make;
  const Value *First = base();
  if (!has(Offset, 0)) {
    const Value *Stride =
        ElementSize ? Make.constant(ElementSize) : elementSize();
    const Poly *Skipped =
        Stride->only()
            ? Make.Math.apply(Operation::Mul, number(Offset), Stride->only())
            : Make.unknown(Scalar::size(), /*Uniform=*/true)->only();
    First = Make.offset(First, Skipped);
  }
  return Make.moved(First, {.Kind = Step::FromTensor,
                            .At = C.site(),
                            .Name = nameOf(C, Object),
                            .Detail = whereabouts(*this)});
}

void Tensor::addOwners(int64_t Change) const {
  const Value *Total = C.Make.offset(numberIn(*this, Owners), Change);
  setNumber(*this, Owners, Total);
  Guard IsLast = Never;
  for (const Alternative &A : Total->Alternatives)
    if (A.Number->exactValue() == 0)
      IsLast = C.Make.Logic.either(IsLast, A.When);
  if (IsLast == Never)
    return;
  const Value *Block = base();
  releaseBlock(*this, Block, IsLast, "~Tensor");
  const Value *Code = loadWord(C, C.S, addressOf(*this, DeleterCode), 0);
  if (C.Mem.resolve(C.S, Code).absent())
    return;
  if (C.Make.Logic.implies(C.S.Path, IsLast))
    invoke(C, C.S, Code, loadWord(C, C.S, addressOf(*this, DeleterClosure), 0),
           Actual{Block, {}, C.Details.Where});
  else
    C.Make.lose(Block);
}

/// Runs Change for each tensor that T may be. One that is undefined, or not
/// followed, has no count to change.
static void forEachKnown(const Tensor &T,
                         function_ref<void(const Tensor &)> Change) {
  LibraryCall &C = T.C;
  auto IsKnown = [&](const Alternative &A) {
    const Region *R = C.Make.regionOf(A.Number);
    return R && R->Kind == Region::Handle && !R->StandIn;
  };
  if (none_of(T.Description->Alternatives, IsKnown))
    return;
  C.Ongoing.split(C.S, T.Description, [&](State &Part, const Alternative &A) {
    LibraryCall OnPath(C.Ongoing, Part, C.Callee, C.Details);
    if (IsKnown(A))
      Change({OnPath, C.Make.of(A.Number), T.Object});
    return Values::opaque();
  });
}

void Tensor::retain() const {
  forEachKnown(*this, [](const Tensor &One) { One.addOwners(1); });
}

void Tensor::drop() const {
  forEachKnown(*this, [](const Tensor &One) { One.addOwners(-1); });
}

void Tensor::share() const {
  forEachKnown(*this, [](const Tensor &One) {
    setNumber(One, Owners, One.C.Make.unknown(Scalar::size()));
  });
  C.Make.lose(base(), C.unmodelled());
  C.Mem.settle(C.S);
}

} // namespace cuptr::engine::tensors
