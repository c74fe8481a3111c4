// Functions that make a tensor: anew, around the caller's memory, or as a copy.
#include "checker/engine/library/tensors/Tensor.h"

using namespace llvm;
using namespace cuptr::engine::tensors;

namespace cuptr::engine::handlers {

static const Value *reason(LibraryCall &C, Reason Why) {
  return C.Make.constant(static_cast<int64_t>(Why));
}

static bool yieldsTensor(const LibraryCall &C) {
  return C.Details.ResultAddress && isTensor(C.Details.ResultType) &&
         !C.Arguments.empty();
}

/// What a function makes if its options say nothing.
static Options defaultsOf(LibraryCall &C, Reason Why) {
  constexpr int64_t Float = 6;
  // The others take their dtype from their values.
  const bool MakesFloats = is_contained(
      {"empty", "zeros", "ones", "rand", "randn", "eye", "from_blob"},
      C.method());
  return {C.Make.constant(Cpu), MakesFloats ? C.Make.constant(Float) : nullptr,
          C.Make.constant(false), reason(C, Why)};
}

/// Whether the call asks for contiguous memory. Nothing if it leaves the format
/// as it is.
static std::optional<bool> wantsContiguous(LibraryCall &C) {
  constexpr int64_t Contiguous = 0, Preserve = 1;
  const Poly *Format = integerNamed(C, "memory_format");
  if (!Format || Format->exactValue() == Preserve)
    return std::nullopt;
  return Format->exactValue() == Contiguous;
}

/// A new tensor is dense, in the order of its source unless it is told another.
static void shapeAfter(const Tensor &Made, const Tensor &Source) {
  Made.copyShape(Source);
  const std::optional<bool> Wanted = wantsContiguous(Made.C);
  if (Wanted == true)
    Made.makeContiguous();
  else if (Wanted || !Source.has(Tensor::Contiguous, true))
    Made.forgetStrides();
}

static std::optional<Sizes> sizesOfRange(LibraryCall &C) {
  Algebra &Math = C.Make.Math;
  if (const Poly *Steps = integerNamed(C, "steps"))
    return Sizes{Steps};
  if (const Poly *Rows = integerNamed(C, "n")) {
    const Poly *Columns = integerNamed(C, "m");
    return C.method() == "eye" ? Sizes{Rows, Columns ? Columns : Rows}
                               : Sizes{Rows};
  }
  if (C.method() != "arange")
    return std::nullopt;
  const Poly *End = integerNamed(C, "end"), *Start = integerNamed(C, "start"),
             *Step = integerNamed(C, "step");
  Step = Step ? Step : Math.constant(1);
  if (!End || !Step->isConstant() || Step->Constant < 1)
    return Sizes{Math.unknown(Range::from(0))};
  return Sizes{Math.apply(
      Operation::FloorDiv,
      Math.add(Start ? Math.subtract(End, Start) : End, Step->Constant - 1),
      Step)};
}

void tensorFactory(LibraryCall &C) {
  const StringRef Method = C.method();
  const bool IsLike = Method.ends_with("_like");
  const bool Inherits = IsLike || Method.starts_with("new_");
  if (!yieldsTensor(C) ||
      any_of(C.Arguments.drop_front(Inherits),
             [](const Actual &Given) { return isTensor(typeOf(Given)); }))
    return tensorFunction(C);
  C.claimArguments();
  const Tensor Made =
      Tensor::unknown(C, optionsIn(C, 0, defaultsOf(C, Reason::NoDevice)));
  if (IsLike) {
    shapeAfter(Made, Tensor::at(C, C.Arguments[0].Held));
  } else if (const std::optional<Actual> Size = C.argument("size")) {
    shapeLike(Made, *Size);
    if (wantsContiguous(C) == false)
      Made.forgetStrides();
  } else if (const std::optional<Sizes> Lengths = sizesOfRange(C)) {
    Made.setShape(*Lengths);
  } else {
    Made.makeContiguous();
  }
  // Strides of the caller's choosing may leave gaps.
  if (C.argument("stride"))
    Made.forgetShape();

  const bool IsEmpty = Method.contains("empty");
  Made.allocate(IsEmpty ? Region::Unset : Region::Unknown);
  if (!IsEmpty)
    operate(C, {}, &Made);
  Made.yield();
}

void tensorBlob(LibraryCall &C) {
  const std::optional<Actual> Data = C.argument("data"),
                              Size = C.argument("sizes"),
                              Deleter = C.argument("deleter");
  if (!yieldsTensor(C) || !Data || !Size)
    return tensorFunction(C);
  C.claimArguments();
  Options Given = optionsIn(C, 1, defaultsOf(C, Reason::BlobWithNoDevice));
  // The memory is whatever it was.
  Given.Pinned = nullptr;
  const bool IsOnCuda = isCertainly(C, Given.Device, Cuda);
  if (IsOnCuda)
    Given.Why = reason(C, Reason::BlobOnCuda);
  const Tensor Made = Tensor::unknown(C, Given);
  shapeLike(Made, *Size);
  if (C.argument("strides"))
    Made.forgetStrides();

  SmallVector<const Value *, 2> Words;
  if (Deleter && Deleter->Type.referent()->Tag == "std::function")
    Words = {loadWord(C, C.S, Deleter->Held, 0),
             loadWord(C, C.S, Deleter->Held, 1)};
  else if (Deleter)
    append_range(Words, capture(C, *Deleter));
  Made.wrap(Data->Held, Words);
  if (const Poly *Skipped = integerNamed(C, "storage_offset"))
    Made.set(Tensor::Offset, Skipped);
  // PyTorch asks CUDA which GPU has the memory.
  if (const Operand Labelled{C.Mem.resolve(C.S, Made.data()), Data->Where};
      IsOnCuda && Labelled.Address.in(Space::Pageable))
    C.Ongoing.Events.access(C.S, {.At = C.site(),
                                  .Through = Labelled,
                                  .By = Side::Device,
                                  .Api = C.Callee.name()});
  Made.yield();
}

namespace {

enum class Answer : uint8_t { No, Maybe, Yes };

} // namespace

static Answer differ(LibraryCall &C, const Value *Old, const Value *New) {
  if (Old->sameAs(New))
    return Answer::No;
  Guards &Logic = C.Make.Logic;
  const Guard Same = C.Make.test(Old, New, [&](const Poly *A, const Poly *B) {
    auto Narrowed = [&](const Poly *P) {
      const Range Allowed = Logic.rangeOf(P, C.S.Path);
      return Allowed.isExact() ? C.Make.Math.constant(Allowed.Lo) : P;
    };
    return Logic.isZero(C.Make.Math.subtract(Narrowed(A), Narrowed(B)));
  });
  return Logic.implies(C.S.Path, Same)   ? Answer::No
         : Logic.overlap(C.S.Path, Same) ? Answer::Maybe
                                         : Answer::Yes;
}

/// Whether the conversion makes a copy, rather than return its source.
static Answer copies(const Tensor &Source, const Options &Wanted) {
  LibraryCall &C = Source.C;
  const StringRef Method = C.method();
  const Value *Yes = C.Make.constant(true);
  const std::optional<bool> Format = wantsContiguous(C);
  if (Method == "clone")
    return Answer::Yes;
  if (Method == "pin_memory")
    return differ(C, Source.get(Tensor::Pinned), Yes);
  const Poly *Forced = integerNamed(C, "copy");
  return std::max(
      {differ(C, Source.get(Tensor::Device), Wanted.Device),
       differ(C, Source.get(Tensor::Dtype), Wanted.Dtype),
       Forced ? differ(C, C.Make.of(Forced), C.Make.constant(false))
              : Answer::No,
       !Format ? Answer::No
       : Method == "contiguous" && *Format
           ? differ(C, Source.get(Tensor::Contiguous), Yes)
           : Answer::Maybe,
       isCertainly(C, Wanted.Pinned, false) ? Answer::No : Answer::Maybe});
}

static void fillCopy(const Tensor &Made, const Tensor &Source, bool HostWaits) {
  LibraryCall &C = Made.C;
  operate(C, Source, &Made, HostWaits);
  // A table of pointers stays one.
  if (const Poly *Bytes = Source.bytes()->only();
      Bytes && Source.has(Tensor::Contiguous, true) &&
      Made.elementSize()->exactValue() == 8 &&
      Made.get(Tensor::Dtype)->sameAs(Source.get(Tensor::Dtype)))
    C.Mem.copy(C.S, C.Mem.resolve(C.S, Made.base()),
               C.Mem.resolve(C.S, Source.data()), Bytes);
}

void tensorConversion(LibraryCall &C) {
  if (!yieldsTensor(C) || !isTensor(typeOf(C.Arguments[0])))
    return tensorFunction(C);
  C.claimArguments();
  const StringRef Method = C.method();
  const Tensor Source = Tensor::at(C, C.Arguments[0].Held);
  Options Wanted = Source.options();
  Wanted.Pinned = C.Make.constant(Method == "pin_memory");
  if (Method == "cpu" || Method == "cuda")
    Wanted.Device = C.Make.constant(Method == "cpu" ? Cpu : Cuda);
  else if (Method != "pin_memory")
    Wanted = optionsIn(C, 1, Wanted);

  const Answer Copies = copies(Source, Wanted);
  if (Copies == Answer::No)
    return Source.yield();
  const Poly *NonBlocking = integerNamed(C, "non_blocking");
  const bool Blocks = !NonBlocking || NonBlocking->exactValue() != 1;
  const Answer Moves = differ(C, Source.get(Tensor::Device), Wanted.Device);
  if (Moves != Answer::No && isCertainly(C, Wanted.Device, Cpu)) {
    Wanted.Why = reason(C, Reason::Downloaded);
    if (NonBlocking && NonBlocking->exactValue() != 0)
      Wanted.Pinned =
          Blocks || Moves == Answer::Maybe ? nullptr : C.Make.constant(true);
  }
  if (Copies == Answer::Maybe && !Source.has(Tensor::Pinned, false) &&
      Method != "pin_memory")
    Wanted.Pinned = nullptr;
  if (Source.has(Tensor::Why, int64_t(Reason::BlobWithNoDevice)))
    Wanted.Why = reason(C, Reason::NoDevice);

  const Tensor Made = Tensor::unknown(C, Wanted);
  shapeAfter(Made, Source);
  if (Copies == Answer::Yes) {
    Made.allocate(Region::Unknown);
    fillCopy(Made, Source, Blocks && Moves != Answer::No);
  } else {
    Source.share();
    if (Moves != Answer::No)
      C.S.World.Queued.finish();
  }
  Made.yield();
}

} // namespace cuptr::engine::handlers
