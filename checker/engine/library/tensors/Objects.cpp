// The life of a Tensor object, and what it tells of itself.
#include "checker/engine/library/tensors/Tensor.h"
#include "checker/engine/program/Hooks.h"

using namespace llvm;
using namespace cuptr::engine::tensors;

namespace cuptr::engine::handlers {

void tensorObject(LibraryCall &C) {
  const SmallVector<Actual, 4> Rest = forwarded(C, 1);
  // `t[i] = x` assigns to a temporary, which copies the elements.
  if (C.argument("rhs") || C.argument("v"))
    return tensorUpdate(C);
  if (Rest.size() > 1 || (Rest.size() == 1 && !isTensor(typeOf(Rest[0]))))
    return tensorFunction(C);
  C.claimArguments();
  const StringRef Method = C.method();
  const Value *Self = C.Result = C.Arguments[0].Held;
  const Value *Undefined = C.Make.constant(0), *New = Undefined;
  if (!Rest.empty()) {
    const Tensor Other = Tensor::at(C, Rest[0].Held);
    New = Other.Description;
    if (isRvalue(Rest[0].Type))
      storeWords(C, Rest[0].Held, Undefined);
    else
      Other.retain();
  }
  if (!Method.starts_with("Tensor"))
    Tensor::at(C, Self).drop();
  if (!Method.starts_with("~"))
    storeWords(C, Self, New);
}

/// `data_ptr<T>` and the accessors throw unless T is the tensor's type.
static const Value *typedData(const Tensor &T, TypeRef Element) {
  LibraryCall &C = T.C;
  const auto Size = static_cast<int64_t>(Element ? Element->Size : 0);
  const Value *Data = T.data(Size);
  const Region *Block = C.Make.regionOf(Data);
  if (!Size || !Block || Block->Kind != Region::Allocated)
    return Data;
  // Python may have changed the default dtype.
  if (const Guard Fits =
          C.Make.Logic.both(C.S.Path, equals(C, T.elementSize(), Size));
      Fits == Never)
    C.Mem.change(C.S, *Block).Lost.SizeUnknown = true;
  else
    C.S.Path = Fits;
  return Data;
}

static const Value *extentOf(const Tensor &T, bool IsStride,
                             std::optional<int64_t> Dimension) {
  if (!Dimension || *Dimension < -MaxRank || *Dimension >= MaxRank)
    return Values::opaque();
  if (const std::optional<Sizes> Steps = IsStride ? T.strides() : std::nullopt)
    if (const int64_t Index =
            *Dimension + (*Dimension < 0 ? std::ssize(*Steps) : 0);
        Index >= 0 && Index < std::ssize(*Steps))
      return T.C.Make.of((*Steps)[Index]);
  return T.get(IsStride ? T.stride(*Dimension) : T.size(*Dimension));
}

/// An accessor is the data and two pointers to the host. A packed one has the
/// arrays themselves.
static void makeAccessor(const Tensor &T, bool IsPacked) {
  LibraryCall &C = T.C;
  // The element's type and the index's come last in every version.
  const TypeRef Type = C.Details.ResultType;
  const TypeRef Element = Type.argument(Type->Arguments.size() - 2),
                Index = Type.argument(Type->Arguments.size() - 1);
  const Value *Object = C.Details.ResultAddress;
  C.Ongoing.Unseen.unknownResult(C.S, C.Details, C.unmodelled());
  storeWords(C, Object, typedData(T, Element));
  if (!IsPacked)
    return storeWords(C, C.Make.offset(Object, 8),
                      {hostArrayOf(T, false), hostArrayOf(T, true)});
  if (!Index.is(ir::TypeKind::Int))
    return;
  const auto Width = static_cast<int64_t>(Index->Size),
             Rank = static_cast<int64_t>(Type->Size - 8) / (2 * Width);
  for (const int64_t Slot : seq(2 * Rank))
    C.Mem.store(C.S, C.Make.offset(Object, 8 + Slot * Width),
                extentOf(T, Slot >= Rank, Slot % Rank), Scalar::of(Index));
}

static const Value *answer(const Tensor &T, StringRef Method) {
  LibraryCall &C = T.C;
  Values &Make = C.Make;
  const bool HasDefaults = all_of(C.Arguments.drop_front(),
                                  [](const Actual &A) { return A.Defaulted; });
  if (Method.contains("data"))
    return typedData(T, C.Details.ResultType.element());
  if (Method == "size" || Method == "stride")
    return extentOf(T, Method == "stride", C.Arguments[1].Held->exactValue());
  if (Method == "numel")
    return T.count();
  if (Method == "dim" || Method == "ndimension")
    return T.get(Tensor::Rank);
  if (Method == "storage_offset")
    return T.get(Tensor::Offset);
  if (Method == "defined")
    return Make.boolean(Make.isTrue(T.Description));
  if (Method == "is_contiguous" && HasDefaults)
    return T.get(Tensor::Contiguous);
  if (Method == "is_pinned")
    return Make.boolean(Make.Logic.both(
        Make.isTrue(T.get(Tensor::Pinned)),
        Make.Logic.negate(equals(C, T.get(Tensor::Device), Cuda))));
  if (Method == "element_size" || Method == "itemsize")
    return T.elementSize();
  if (Method == "nbytes")
    return T.bytes();
  return Values::opaque();
}

void tensorQuery(LibraryCall &C) {
  if (!isTensor(typeOf(C.Arguments[0])))
    return tensorFunction(C);
  const StringRef Method = C.method();
  // `data<T>()` is the old name of `data_ptr<T>()`, and `data()` is a view.
  if (Method == "data" && C.Details.ResultAddress)
    return tensorView(C);
  C.claimArguments();
  const Tensor T = Tensor::at(C, C.Arguments[0].Held);
  C.Result = Values::opaque();
  if (!C.Details.ResultAddress) {
    C.Result = answer(T, Method);
  } else if (Method.contains("accessor")) {
    makeAccessor(T, Method.contains("packed"));
  } else {
    const Value *List = C.Details.ResultAddress;
    storeWords(C, List, hostArrayOf(T, Method == "strides"));
    C.Mem.store(C.S, C.Make.offset(List, 8), T.get(Tensor::Rank),
                Scalar::size());
  }
}

} // namespace cuptr::engine::handlers
