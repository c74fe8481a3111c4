// A tensor's description.
#include "checker/engine/library/tensors/Tensor.h"

using namespace llvm;

namespace cuptr::engine::tensors {

constexpr int64_t SizeTable = 64, StrideTable = 256, DescriptionBytes = 448;

Tensor Tensor::at(LibraryCall &C, const Value *Address) {
  return {C, handlers::loadWord(C, C.S, Address, 0), Address};
}

Tensor Tensor::unknown(LibraryCall &C, const Options &Given) {
  const Tensor T{C, C.newHandle()};
  T.set(Storage, C.Make.unknown(Scalar::pointer(), true, C.unmodelled()));
  for (const auto &[Part, V] :
       {std::pair(Device, Given.Device), std::pair(Dtype, Given.Dtype),
        std::pair(Pinned, Given.Pinned), std::pair(Why, Given.Why)})
    if (V)
      T.set(Part, V);
  return T;
}

Tensor Tensor::view() const {
  const Tensor Other{C, C.newHandle()};
  C.Mem.copy(C.S, C.Mem.resolve(C.S, Other.Description),
             C.Mem.resolve(C.S, Description),
             C.Make.Math.constant(DescriptionBytes));
  // Both must name the same one, even if it is unknown.
  Other.set(Storage, get(Storage));
  Other.set(Count, count());
  return Other;
}

const Value *Tensor::get(Field Part) const {
  const Value *V = C.Make.restrict(
      C.Mem.load(C.S, C.Make.offset(Description, Part.Offset), Part.Type),
      C.S.Path);
  return V->isOpaque() ? C.Make.unknown(Part.Type, /*Uniform=*/true) : V;
}

void Tensor::set(Field Part, const Value *V) const {
  C.Mem.store(C.S, C.Make.offset(Description, Part.Offset), V, Part.Type);
}

void Tensor::set(Field Part, const Poly *Number) const {
  set(Part, Number ? C.Make.of(Number) : C.Make.unknown(Part.Type, true));
}

const Poly *Tensor::number(Field Part) const {
  const Poly *Only = get(Part)->only();
  if (!Only)
    return C.Make.unknown(Part.Type, /*Uniform=*/true)->only();
  const Range Allowed = C.Make.Logic.rangeOf(Only, C.S.Path);
  return Allowed.isExact() ? C.Make.Math.constant(Allowed.Lo) : Only;
}

bool Tensor::has(Field Part, int64_t Wanted) const {
  const Value *V = get(Part);
  // An extension that tests `!is_cuda()` means the CPU.
  if (Part.Offset == Device.Offset && Wanted == Cpu && !V->exactValue())
    return !C.Make.Logic.overlap(C.S.Path, equals(C, V, Cuda));
  return isCertainly(C, V, Wanted);
}

Options Tensor::options() const {
  return {get(Device), get(Dtype), get(Pinned), get(Why)};
}

std::optional<int64_t> Tensor::rank() const {
  const std::optional<int64_t> Known = number(Rank)->exactValue();
  return Known >= 0 && Known <= MaxRank ? Known : std::nullopt;
}

/// A table has the dimensions from the start, and then, for as long as the rank
/// is unknown, those from the end.
Field Tensor::extent(int64_t Dimension, int64_t Table) const {
  if (const std::optional<int64_t> Known =
          Dimension < 0 ? rank() : std::nullopt)
    Dimension += *Known;
  assert(Dimension >= -2 * MaxRank && Dimension < MaxRank);
  return {Table + 8 * (Dimension < 0 ? MaxRank - 1 - Dimension : Dimension)};
}

static std::optional<Sizes>
tableOf(const Tensor &T, std::optional<int64_t> Rank, int64_t Table) {
  if (!Rank)
    return std::nullopt;
  Sizes All;
  for (const int64_t Dimension : seq(*Rank))
    All.push_back(T.number({Table + 8 * Dimension}));
  return All;
}

std::optional<Sizes> Tensor::sizes() const {
  return tableOf(*this, rank(), SizeTable);
}

static Sizes denseStrides(Algebra &Math, ArrayRef<const Poly *> Lengths) {
  Sizes Steps(Lengths.size());
  const Poly *Step = Math.constant(1);
  for (const size_t Dimension : reverse(seq(Lengths.size())))
    Step =
        Math.apply(Operation::Mul, Steps[Dimension] = Step, Lengths[Dimension]);
  return Steps;
}

std::optional<Sizes> Tensor::strides() const {
  if (const std::optional<Sizes> Lengths = sizes();
      Lengths && has(Contiguous, true))
    return denseStrides(C.Make.Math, *Lengths);
  return tableOf(*this, rank(), StrideTable);
}

void Tensor::setShape(ArrayRef<const Poly *> Lengths,
                      ArrayRef<const Poly *> Steps) const {
  Algebra &Math = C.Make.Math;
  if (Lengths.size() > MaxRank)
    return forgetShape();
  const Sizes Dense = denseStrides(Math, Lengths);
  if (Steps.size() != Lengths.size())
    Steps = Dense;
  const Poly *Total = Math.constant(1);
  bool IsDense = true, HasGap = false;
  for (auto [Dimension, Length, Step, Wanted] :
       enumerate(Lengths, Steps, Dense)) {
    set(size(static_cast<int64_t>(Dimension)), Length);
    set(stride(static_cast<int64_t>(Dimension)), Step);
    Total = Math.apply(Operation::Mul, Total, Length);
    IsDense &= Step == Wanted || Length->exactValue() == 1;
    // The stride of a dimension with one element means nothing.
    HasGap |= C.Make.Logic.rangeOf(Length, C.S.Path).Lo > 1 &&
              !C.Make.Logic.overlap(
                  C.S.Path, C.Make.Logic.isZero(Math.subtract(Step, Wanted)));
  }
  set(Rank, Math.constant(static_cast<int64_t>(Lengths.size())));
  set(Count, Total);
  IsDense |= Total->exactValue() == 0;
  set(Contiguous, IsDense || HasGap ? Math.constant(IsDense) : nullptr);
}

void Tensor::copyShape(const Tensor &From) const {
  auto Shape = [&](const Tensor &T) {
    return C.Mem.resolve(C.S, C.Make.offset(T.Description, Contiguous.Offset));
  };
  C.Mem.copy(C.S, Shape(*this), Shape(From),
             C.Make.Math.constant(DescriptionBytes - Contiguous.Offset));
  set(Count, From.count());
}

void Tensor::makeContiguous() const {
  if (has(Contiguous, true))
    return;
  forgetStrides();
  set(Contiguous, C.Make.constant(true));
}

void Tensor::forget(int64_t Begin, int64_t End) const {
  C.Mem.forget(C.S, C.Mem.resolve(C.S, C.Make.offset(Description, Begin)),
               End - Begin, C.unmodelled());
}

void Tensor::forgetStrides() const {
  forget(StrideTable, DescriptionBytes);
  forget(Contiguous.Offset, Count.Offset);
}

void Tensor::forgetShape() const {
  forget(Contiguous.Offset, DescriptionBytes);
}

const Value *Tensor::elementSize() const {
  // By `c10::ScalarType`.
  constexpr int8_t Bytes[] = {1, 1, 2, 4, 8, 2, 4, 8, 4, 8, 16, 1, 1, 1, 4,
                              2, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1,  1, 2, 4, 8};
  const Value *Type = get(Dtype);
  if (const std::optional<int64_t> Only = Type->exactValue();
      Only >= 0 && Only < std::ssize(Bytes))
    return C.Make.constant(Bytes[*Only]);

  Guards &Logic = C.Make.Logic;
  SmallVector<Alternative, 6> Choices;
  Guard Other = Always;
  for (const int8_t Size : {2, 4, 8, 16}) {
    Guard When = Never;
    for (auto [Index, Next] : enumerate(Bytes))
      if (Next == Size)
        When = Logic.either(When, equals(C, Type, static_cast<int64_t>(Index)));
    Other = Logic.both(Other, Logic.negate(When));
    Choices.push_back({When, C.Make.Math.constant(Size)});
  }
  // The types past the table are all of a byte.
  Choices.push_back({Other, C.Make.Math.constant(1)});
  return C.Make.restrict(C.Make.choice(Choices), C.S.Path);
}

const Value *Tensor::count() const {
  // Of a parameter, the count is an unknown that no size is related to.
  const Region *Own = C.Make.regionOf(Description);
  const std::optional<Sizes> Lengths =
      Own && Own->Kind == Region::Symbolic ? sizes() : std::nullopt;
  if (!Lengths)
    return get(Count);
  const Poly *Total = C.Make.Math.constant(1);
  for (const Poly *Length : *Lengths)
    Total = C.Make.Math.apply(Operation::Mul, Total, Length);
  return C.Make.of(Total);
}

const Value *Tensor::bytes() const {
  return C.Make.combine(count(), elementSize(), C.S.Path,
                        [&](const Poly *Elements, const Poly *Size) {
                          return C.Make.Math.apply(Operation::Mul, Elements,
                                                   Size);
                        });
}

void Tensor::yield() const {
  retain();
  handlers::storeWords(C, C.Details.ResultAddress, Description);
  C.Result = Values::opaque();
}

} // namespace cuptr::engine::tensors
